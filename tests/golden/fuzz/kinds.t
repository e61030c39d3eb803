# The findings that no example's planted bug shows, and what `fuzz` says when it cannot tell.
--- flow.yaml
collections:
  zoo/animals:
    key: [/id]
    schema: &animal
      type: object
      required: [id, _meta]
      properties:
        id: {type: integer}
        legs: {type: integer}
        _meta: {type: object, required: [op], properties: {op: {enum: [c, u, d]}}}
      if: {properties: {_meta: {properties: {op: {const: d}}}}}
      then: {reduce: {strategy: lastWriteWins, delete: true}}
  zoo/walkers:
    key: [/id]
    schema: *animal
    derive:
      using: {sqlite: {}}
      transforms:
        - name: filter
          source: zoo/animals
          shuffle: {key: [/id]}
          lambda: |
            SELECT $id, $_meta WHERE $legs > 0;
            SELECT $id, $_meta WHERE $legs * $legs < 0;
  zoo/chain:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE seen (id INTEGER);"]}}
      transforms:
        - name: link
          source: zoo/animals
          shuffle: {key: [/id]}
          lambda: |
            SELECT $id, last_insert_rowid() > 0 AS follows WHERE EXISTS (SELECT 1 FROM seen WHERE id = $id);
            INSERT INTO seen VALUES ($id);
--- undefined/flow.yaml
collections:
  zoo/fed:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: copy
          source: vendor/meals
          shuffle: any
          lambda: SELECT $id;
--- meals.jsonl
{"id": 4, "food": "hay"}
{"id": 9, "food": "fish"}
$ flowsim fuzz --runs 20 --name zoo/walkers
flow.yaml:17:15: error[delete-lost]: zoo/walkers still holds the key [1], which was deleted from zoo/animals
          using: {sqlite: {}}
                  ^
  it holds {"id":1}
  hint: a deletion may hold nothing but its key: let it through any filter, and publish what makes the reduction delete

  zoo/fuzz/walkers-delete-lost:
    - at: 2025-01-01T00:00:00Z
    - ingest: {collection: zoo/animals, documents: [{id: 1, _meta: {op: c}, legs: 1}]}
    - ingest: {collection: zoo/animals, documents: [{id: 1, _meta: {op: d}}]}
    - advance: 1s
    - verifyQuery:
        query: |
          SELECT flow_document FROM "zoo/walkers" WHERE "id" IS 1;
        rows: []

flowsim: note[never-reached]: no history gave an effect to 1 statement
  flow.yaml:24
  hint: give samples that reach them, with --fixture or --input, or in the schema's `examples`
20 histories, 1 finding
[1]
$ flowsim fuzz --runs 20 --name zoo/chain
flow.yaml:29:15: error[depends-on-restart]: zoo/chain holds something else under the key [1] after restarts
          using: {sqlite: {migrations: ["CREATE TABLE seen (id INTEGER);"]}}
                  ^
  with no restart: {"follows":1,"id":1}
  after restarts: {"follows":0,"id":1}
  hint: keep all that it must remember in a table, or in the state that the module returns

  zoo/fuzz/chain-depends-on-restart:
    - at: 2025-01-01T00:00:00Z
    - ingest: {collection: zoo/animals, documents: [{id: 1, _meta: {op: c}}]}
    - ingest: {collection: zoo/animals, documents: [{id: 1, _meta: {op: d}}]}
    - advance: 1s
    - verify:
        collection: zoo/chain
        documents:
          - {id: 1, follows: 1}

20 histories, 1 finding
[1]
$ flowsim fuzz --source undefined
undefined/flow.yaml:9:19: error[nothing-to-fuzz]: vendor/meals is not defined, and there is no sample of its documents
              source: vendor/meals
                      ^
  hint: define it, ingest into it in a test, or pass --fixture or --input
[1]
$ flowsim fuzz --source undefined --runs 20 --input vendor/meals=meals.jsonl
20 histories, 0 findings
$ sed -i 's/SELECT $id;/WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT max(1) AS id FROM n;/' undefined/flow.yaml
$ flowsim fuzz --source undefined --input vendor/meals=meals.jsonl --max-steps 100000 2>&1 | grep -oE '(error|note)\[.*\]|.* finding$'
error[task-fails]
note[fuzz-cut-short]
note[never-reached]
1 history, 1 finding
[1]
