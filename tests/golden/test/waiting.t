# A verify waits for the delayed reads that could reach it, and nothing else does.
$ cp "$ROOT/tests/golden/test/zoo.yaml" zoo.yaml
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/ingests-share-an-instant:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - ingest: {collection: zoo/meals, documents: [{id: b}]}
    - verify: {collection: zoo/recent, documents: [{id: a, n: 1}, {id: b, n: 2, at: "00:00:00"}]}
  zoo/tests/verify-waits:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verify: {collection: zoo/recent, documents: [{id: a}]}
    - ingest: {collection: zoo/meals, documents: [{id: b}]}
    - verify: {collection: zoo/recent, documents: [{id: a}, {id: b, n: 1, at: "02:00:00"}]}
  zoo/tests/upstream-verify-does-not:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verify: {collection: zoo/meals, documents: [{id: a}]}
    - verifyState: {collection: zoo/recent, query: "SELECT id FROM fed ORDER BY id", rows: [{id: a}]}
    - ingest: {collection: zoo/meals, documents: [{id: b}]}
    - verify: {collection: zoo/recent, documents: [{id: a}, {id: b, n: 2}]}
$ flowsim test
ok    zoo/tests/ingests-share-an-instant
ok    zoo/tests/upstream-verify-does-not
ok    zoo/tests/verify-waits
3 passed, 0 failed
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/late-fault:
    - seedState: {collection: zoo/recent, sql: "CREATE TRIGGER keep BEFORE DELETE ON fed BEGIN SELECT raise(FAIL, 'kept'); END;"}
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
$ flowsim test
FAIL  zoo/tests/late-fault, at flow.yaml:5
      zoo.yaml:25:19: error[sql-error]: kept
                    lambda: DELETE FROM fed WHERE id = $id;
                            ^
        in statement 1 of the lambda
        in zoo/recent, transform forget, at 1970-01-01T02:00:00Z
        the document comes from flow.yaml:5
        while delayed reads ran after the last step
flow.yaml:3:3: note[checks-nothing]: zoo/tests/late-fault verifies nothing, so only an error can fail it
      zoo/tests/late-fault:
      ^
  hint: add a `verify`
0 passed, 1 failed
[1]
