# The first step is out of key order, which matters only while the derivation keeps state.
--- flow.yaml
collections:
  zoo/meals:
    key: [/id]
    schema:
      type: object
      required: [id, pen]
      properties: {id: {type: string}, pen: {type: string}, grams: {type: integer}}
  zoo/diary:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties: {id: {type: string}}
    derive:
      using: {sqlite: {migrations: [tables.sql]}}
      transforms:
        - {name: add, source: zoo/meals, shuffle: {key: [/pen]}, lambda: add.sql}
tests:
  zoo/tests/order:
    - ingest: {collection: zoo/meals, documents: [{id: m9, pen: owls}, {id: m10, pen: owls}]}
    - ingest: {collection: zoo/meals, documents: [{id: m1, pen: owls}, {id: m2, pen: owls}]}
--- tables.sql
CREATE TABLE fed (id TEXT PRIMARY KEY, pen TEXT, grams INTEGER);
CREATE INDEX fed_pen ON fed (pen);
--- add.sql
INSERT INTO fed VALUES ($id, $pen, $grams);
$ flowsim validate --strict
flow.yaml:19:3: note[checks-nothing]: zoo/tests/order verifies nothing, so only an error can fail it
      zoo/tests/order:
      ^
  hint: add a `verify`
flow.yaml:20:7: note[ingest-reordered]: Flow sorts a step's documents by key, so ["m10"] is read before ["m9"]
        - ingest: {collection: zoo/meals, documents: [{id: m9, pen: owls}, {id: m10, pen: owls}]}
          ^
  hint: list them in key order, or split the step where order matters
0 errors, 0 warnings
--- add.sql
SELECT $id;
$ flowsim validate --strict
flow.yaml:19:3: note[checks-nothing]: zoo/tests/order verifies nothing, so only an error can fail it
      zoo/tests/order:
      ^
  hint: add a `verify`
0 errors, 0 warnings
