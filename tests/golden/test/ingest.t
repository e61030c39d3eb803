# An ingest is combined, and written in key order.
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
  zoo/tests/key-order:
    - ingest: {collection: zoo/meals, documents: [{id: m2}, {id: m10}, {id: m1}]}
    - verify: {collection: zoo/recent, documents: [{id: m1, n: 1}, {id: m10, n: 2}, {id: m2, n: 3}]}
  zoo/tests/three-become-two:
    - ingest: {collection: zoo/meals, documents: [{id: a, kg: 1}, {id: a, kg: 2}, {id: a, kg: 4}]}
    - verify: {collection: zoo/recent, documents: [{id: a, kg: 6, n: 2}]}
    - verify: {collection: zoo/meals, documents: [{id: a, kg: 7}]}
$ flowsim test
ok    zoo/tests/key-order
ok    zoo/tests/three-become-two
2 passed, 0 failed
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/invalid:
    - ingest: {collection: zoo/meals, documents: [{id: a, kg: lots}]}
$ flowsim test
flow.yaml:4:51: error[schema-violation]: /kg is "lots", but must be an integer
        - ingest: {collection: zoo/meals, documents: [{id: a, kg: lots}]}
                                                      ^
  schema: zoo.yaml:8
  hint: change the value, or the schema if the value is right
[1]
