# needs: old-sqlite
# SQL that is too new is an error, never NULL, and stops only what needs its derivation.
$ cp "$ROOT/tests/golden/sql/probe.yaml" .
--- flow.yaml
import: [probe.yaml]
collections:
  zoo/copy:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: copy, source: zoo/in, shuffle: any, lambda: "SELECT $id;"}]
tests:
  zoo/tests/copy:
    - ingest: {collection: zoo/in, documents: [{id: 1}]}
    - verify: {collection: zoo/copy, documents: [{id: 1}]}
  zoo/tests/out:
    - ingest: {collection: zoo/in, documents: [{id: 1}]}
    - verify: {collection: zoo/out, documents: []}
--- in.jsonl
["zoo/in", {"id": 1, "name": "%F"}]
--- read.sql
SELECT $id, strftime('%F', 'now') AS day;
$ flowsim preview --name zoo/copy --fixture in.jsonl
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":1}
$ flowsim preview --name zoo/out --fixture in.jsonl
read.sql:1:22: error[sqlite-too-old]: `%F` needs SQLite 3.44, and this flowsim uses 3.40
    SELECT $id, strftime('%F', 'now') AS day;
                         ^
  hint: Flow runs it; build flowsim with a newer SQLite to run it here too
[1]
$ flowsim preview --all --fixture in.jsonl
read.sql:1:22: error[sqlite-too-old]: `%F` needs SQLite 3.44, and this flowsim uses 3.40
    SELECT $id, strftime('%F', 'now') AS day;
                         ^
  hint: Flow runs it; build flowsim with a newer SQLite to run it here too
[1]
$ flowsim test --skip-unsupported
ok    zoo/tests/copy
FAIL  zoo/tests/out, at flow.yaml:15
      read.sql:1:22: error[sqlite-too-old]: `%F` needs SQLite 3.44, and this flowsim uses 3.40
          SELECT $id, strftime('%F', 'now') AS day;
                               ^
        hint: Flow runs it; build flowsim with a newer SQLite to run it here too
probe.yaml:14:15: note[derivation-not-run]: zoo/out did not run, though a test writes to what it reads
          using: {sqlite: {}}
                  ^
  `%F` needs SQLite 3.44, and this flowsim uses 3.40
  hint: Flow runs it; build flowsim with a newer SQLite to run it here too
1 passed, 1 failed
[1]
$ flowsim validate
read.sql:1:22: error[sqlite-too-old]: `%F` needs SQLite 3.44, and this flowsim uses 3.40
    SELECT $id, strftime('%F', 'now') AS day;
                         ^
  hint: Flow runs it; build flowsim with a newer SQLite to run it here too
1 error, 0 warnings
[1]
--- read.sql
SELECT $id, strftime($name, 'now') AS day;
$ flowsim preview --name zoo/out --fixture in.jsonl
read.sql:1:1: error[sqlite-too-old]: `%F` needs SQLite 3.44, and this flowsim uses 3.40
    SELECT $id, strftime($name, 'now') AS day;
    ^
  in statement 1 of the lambda
  in zoo/out, transform read, at 1970-01-01T00:00:00Z
  the document comes from in.jsonl:1
  hint: Flow runs it; build flowsim with a newer SQLite to run it here too
[1]
