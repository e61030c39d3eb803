# A statement is covered once it emits or changes a row. A constant false WHERE does not count.
--- flow.yaml
collections:
  web/out:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE kept (id INTEGER PRIMARY KEY);"]}}
      transforms: [{name: copy, source: web/in, shuffle: {key: [/id]}, lambda: copy.sql}]
tests:
  t/good: [{ingest: {collection: web/in, documents: [{id: 1}]}}, {verify: {collection: web/out, documents: [{id: 1}]}}]
--- copy.sql
SELECT $id;
INSERT INTO kept VALUES ($id) ON CONFLICT DO UPDATE SET id = 0 WHERE 0;
DELETE FROM kept WHERE id = -$id;
SELECT $id WHERE 0 OR $id = 2;
SELECT $id WHERE 0 UNION SELECT 3 WHERE $id = 3;
SELECT NULL WHERE false;
SELECT id FROM kept WHERE id = $id AND 1 = 0 LIMIT 1;
SELECT id FROM kept WHERE (false AND id = $id);
SELECT id FROM kept WHERE id BETWEEN 1 AND 2 AND 0;
SELECT 1 WHERE CASE WHEN $id AND 1 THEN 1 END AND 1 = 0;
SELECT 1 WHERE 0 UNION ALL SELECT 2 WHERE 0 OR NULL;
SELECT $id WHERE -$id BETWEEN -1 AND 0;
$ flowsim test --coverage
ok    t/good
coverage: 3 of 6 statements
  not covered: copy.sql:3
  not covered: copy.sql:4
  not covered: copy.sql:5
1 passed, 0 failed
$ flowsim test --min-coverage 50% | tail -n 1
1 passed, 0 failed
$ flowsim test --min-coverage 50.5 > /dev/null
flowsim: error[low-coverage]: coverage is below 50.5%
  hint: add tests that reach the statements listed
[1]
$ flowsim test --coverage --format json | jq -c .coverage
{"covered":3,"statements":6,"missed":[{"file":"copy.sql","line":3},{"file":"copy.sql","line":4},{"file":"copy.sql","line":5}]}
$ flowsim test --min-coverage 101
flowsim: error[usage]: --min-coverage: `101` is not a percentage from 0 to 100
  hint: see `flowsim test --help`
[2]
