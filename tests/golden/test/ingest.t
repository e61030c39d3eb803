# An ingest is combined, and written in key order.
$ cp "$ROOT/tests/golden/test/zoo.yaml" zoo.yaml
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
--- closed.yaml
collections:
  t/closed: {key: [/id], schema: {type: object, properties: {id: {type: string}}, additionalProperties: false}}
tests:
  t/a/b: &steps
    - ingest: {collection: t/closed, documents: [{id: a}]}
    - verify: {collection: t/closed, documents: [{id: a}]}
  t/az: *steps
$ flowsim test --source closed.yaml
ok    t/az
ok    t/a/b
2 passed, 0 failed
