# A derivation that does not compile is not linted, the others are, and no comment silences an error.
$ cp "$ROOT/tests/golden/lint/meals.yaml" .
--- flow.yaml
import: [meals.yaml]
collections:
  zoo/diary:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties: {id: {type: string}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: copy, source: zoo/meals, shuffle: any, lambda: copy.sql}
  zoo/broken:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: bad, source: zoo/meals, shuffle: any, lambda: bad.sql}
--- copy.sql
SELECT $id, random() AS dice;
--- bad.sql
SELECT $flow_document;
SELECT nothing_here; -- flowsim: allow sql-error
SELECT 1;
$ flowsim validate --strict
bad.sql:2:8: error[sql-error]: no such column: nothing_here
    SELECT nothing_here; -- flowsim: allow sql-error
           ^
  hint: check its spelling; a field of the source document is written with `$` in front
bad.sql:2:40: warning[allow-ignored]: a comment cannot silence `sql-error`
    SELECT nothing_here; -- flowsim: allow sql-error
                                           ^
  hint: `flowsim help sql-error` says what to do about it
copy.sql:1:1: note[reads-clock]: random() is random, so a backfill will give other results
    SELECT $id, random() AS dice;
    ^
  hint: compute the value from the document's key
1 error, 1 warning
[1]
