# Each --source is a catalog of its own, and one report covers them all.
--- zoo.yaml
collections:
  zoo/meals:
    key: [/id]
    schema:
      type: object
      required: [id]
      reduce: {strategy: merge}
      properties: {id: {type: string}, kg: {type: integer, reduce: {strategy: sum}}}
  zoo/recent:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE fed (id TEXT);"]}}
      transforms:
        - name: add
          source: zoo/meals
          shuffle: {key: [/id]}
          lambda: |
            INSERT INTO fed VALUES ($id);
            SELECT $id, $kg, count(*) AS n, time('now') AS at FROM fed;
        - name: forget
          source: zoo/meals
          shuffle: {key: [/id]}
          readDelay: 2h
          lambda: DELETE FROM fed WHERE id = $id;
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/one:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verify: {collection: zoo/recent, documents: [{id: a}]}
--- other.yaml
import: [zoo.yaml]
tests:
  zoo/tests/two:
    - ingest: {collection: zoo/meals, documents: [{id: b}]}
    - verify: {collection: zoo/recent, documents: [{id: b, n: 2}]}
$ flowsim test --source . --source other.yaml
ok    zoo/tests/one
FAIL  zoo/tests/two, at other.yaml:5
      other.yaml:5:7: error[mismatch]: the documents of zoo/recent are not as expected
              - verify: {collection: zoo/recent, documents: [{id: b, n: 2}]}
                ^
        document 1, key ["b"]:
          /n: expected 2, got 1
1 passed, 1 failed
[1]
$ flowsim test --source . --source other.yaml one
ok    zoo/tests/one
1 passed, 0 failed
$ flowsim test --source absent.yaml --source .
flowsim: error[missing-file]: cannot read absent.yaml: no such file or directory
ok    zoo/tests/one
1 passed, 0 failed
[1]
