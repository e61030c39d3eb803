# Each test starts from nothing, whatever became of the one before.
$ cp "$ROOT/tests/golden/test/zoo.yaml" zoo.yaml
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/a-crashes:
    - at: 2025-05-01T09:00:00Z
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - seedState: {collection: zoo/recent, sql: "DROP TABLE fed"}
    - ingest: {collection: zoo/meals, documents: [{id: b}]}
  zoo/tests/b-starts-afresh:
    - verify: {collection: zoo/meals, documents: []}
    - ingest: {collection: zoo/meals, documents: [{id: b}]}
    - verify: {collection: zoo/recent, documents: [{id: b, n: 1, at: "00:00:00"}]}
$ flowsim test
FAIL  zoo/tests/a-crashes, at flow.yaml:7
      zoo.yaml:19:13: error[sql-error]: no such table: fed
                      INSERT INTO fed VALUES ($id);
                      ^
        in statement 1 of the lambda
        in zoo/recent, transform add, at 2025-05-01T09:00:00Z
        the document comes from flow.yaml:7
        hint: check its spelling, or create it in a migration
ok    zoo/tests/b-starts-afresh
flow.yaml:3:3: note[checks-nothing]: zoo/tests/a-crashes verifies nothing, so only an error can fail it
      zoo/tests/a-crashes:
      ^
  hint: add a `verify`
1 passed, 1 failed
[1]
$ flowsim test afresh
ok    zoo/tests/b-starts-afresh
1 passed, 0 failed
$ flowsim test no-such-test
0 passed, 0 failed
flowsim: error[no-tests]: no test ran
[1]
