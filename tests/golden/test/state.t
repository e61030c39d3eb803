# seedState writes tables, and verifyState reads them.
$ cp "$ROOT/tests/golden/test/zoo.yaml" zoo.yaml
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/seeded:
    - seedState: {collection: zoo/recent, sql: "INSERT INTO fed VALUES ('x')"}
    - seedState: {collection: zoo/recent, key: [y], sql: "INSERT INTO fed VALUES ('y')"}
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verifyState: {collection: zoo/recent, query: "SELECT id FROM fed ORDER BY id", rows: [{id: a}, {id: x}, {id: y}]}
    - verify: {collection: zoo/recent, documents: [{id: a, n: 3}]}
  zoo/tests/surplus:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - ingest: {collection: zoo/meals, documents: [{id: b}]}
    - verifyState: {collection: zoo/recent, query: "SELECT id FROM fed ORDER BY id", rows: [{id: a}]}
  zoo/tests/wrong-order:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - ingest: {collection: zoo/meals, documents: [{id: b}]}
    - verifyState: {collection: zoo/recent, query: "SELECT id FROM fed ORDER BY id", rows: [{id: b}, {id: a}]}
$ flowsim test
ok    zoo/tests/seeded
FAIL  zoo/tests/surplus, at flow.yaml:12
      flow.yaml:12:7: error[mismatch]: the state of zoo/recent is not as expected
              - verifyState: {collection: zoo/recent, query: "SELECT id FROM fed ORDER BY id", rows: [{id: a}]}
                ^
        unexpected row: {"id":"b"}
FAIL  zoo/tests/wrong-order, at flow.yaml:16
      flow.yaml:16:7: error[mismatch]: the state of zoo/recent is not as expected
              - verifyState: {collection: zoo/recent, query: "SELECT id FROM fed ORDER BY id", rows: [{id: b}, {id: a}]}
                ^
        row 1:
          /id: expected "b", got "a"
        row 2:
          /id: expected "a", got "b"
1 passed, 2 failed
[1]
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/writes:
    - verifyState: {collection: zoo/recent, query: "DELETE FROM fed", rows: []}
$ flowsim test
FAIL  zoo/tests/writes, at flow.yaml:4
      flow.yaml:4:53: error[sql-refused]: a test's query only reads, and has no parameters
              - verifyState: {collection: zoo/recent, query: "DELETE FROM fed", rows: []}
                                                              ^
        hint: write one SELECT; change state with a seedState step
0 passed, 1 failed
[1]
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/bad-seed:
    - seedState: {collection: zoo/recent, sql: "INSERT INTO fedd VALUES (1)"}
$ flowsim test
FAIL  zoo/tests/bad-seed, at flow.yaml:4
      flow.yaml:4:61: error[sql-error]: no such table: fedd
              - seedState: {collection: zoo/recent, sql: "INSERT INTO fedd VALUES (1)"}
                                                                      ^
        hint: check its spelling, or create it in a migration
flow.yaml:3:3: note[checks-nothing]: zoo/tests/bad-seed verifies nothing, so only an error can fail it
      zoo/tests/bad-seed:
      ^
  hint: add a `verify`
0 passed, 1 failed
[1]
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/keys:
    - seedState: {collection: zoo/recent, key: [a, b], sql: SELECT 1}
    - seedState: {collection: zoo/recent, key: [7], sql: SELECT 1}
$ flowsim test 2>&1 | grep 'error\['
flow.yaml:4:48: error[shuffle-types]: this is not a shuffle key of the derivation, which is [string]
flow.yaml:5:48: error[shuffle-types]: this is not a shuffle key of the derivation, which is [string]
[1]
