# On any library, SQL has what Flow's build has, and a run warns of what it appears to lack.
--- flow.yaml
collections:
  zoo/tags:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties: {id: {type: integer}, chip: {type: string, contentEncoding: base64}}
  zoo/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE pens (name TEXT PRIMARY KEY, straw REAL);"]}}
      transforms: [{name: read, source: zoo/tags, shuffle: {key: [/id]}, lambda: read.sql}]
tests:
  zoo/tests/out:
    - ingest: {collection: zoo/tags, documents: [{id: 9}]}
    - verify: {collection: zoo/out, documents: [{id: 9}]}
--- in.jsonl
["zoo/tags", {"id": 9, "chip": "b3R0ZXI="}]
--- read.sql
INSERT INTO pens VALUES ('north', 100) RETURNING $id, straw, straw > 20.5 AS warm, $chip LIKE 'OT%' AS otter;
$ flowsim preview --fixture in.jsonl
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":9,"otter":1,"straw":100.0,"warm":1}
--- read.sql
DELETE FROM pens ORDER BY straw LIMIT 1;
SELECT $id, median(straw) AS usual FROM pens;
$ flowsim preview --fixture in.jsonl
read.sql:1:18: error[sql-error]: Flow's build of SQLite lacks ORDER BY and LIMIT on DELETE
    DELETE FROM pens ORDER BY straw LIMIT 1;
                     ^
  hint: choose the rows in a subquery: WHERE rowid IN (SELECT rowid FROM … LIMIT …)
read.sql:2:13: error[sql-error]: Flow's build of SQLite lacks median()
    SELECT $id, median(straw) AS usual FROM pens;
                ^
  hint: sort the values, and pick one with LIMIT 1 OFFSET n
[1]
--- read.sql
SELECT $id;
-- DELETE FROM pens
;
$ flowsim preview --fixture in.jsonl
read.sql:3:1: error[sql-error]: this `;` ends a statement that is only a comment, which Flow cannot run
    ;
    ^
  hint: remove the `;`, and keep the comment above a statement
[1]
--- read.sql
SELECT $id, sqrt($id) AS side,
  1 AS one;
-- flowsim: allow not-in-flow-sqlite
SELECT $id WHERE ln($id) < 0;
$ flowsim preview --fixture in.jsonl
read.sql:1:1: warning[not-in-flow-sqlite]: sqrt() is a math function, which Flow's SQLite appears to lack
    SELECT $id, sqrt($id) AS side,
    ^
  hint: use plain arithmetic, or compute it downstream
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":9,"one":1,"side":3.0}
$ flowsim test
read.sql:1:1: warning[not-in-flow-sqlite]: sqrt() is a math function, which Flow's SQLite appears to lack
    SELECT $id, sqrt($id) AS side,
    ^
  hint: use plain arithmetic, or compute it downstream
ok    zoo/tests/out
1 passed, 0 failed
