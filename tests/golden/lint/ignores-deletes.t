# Only the first lambda has no way to see _meta/op.
--- flow.yaml
collections:
  zoo/meals:
    key: [/id]
    schema:
      type: object
      required: [id, pen]
      properties: {id: {type: string}, pen: {type: string}, grams: {type: integer}, _meta: {properties: {op: {enum: [c, u, d]}}}}
  zoo/diary:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties: {id: {type: string}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: blind, source: zoo/meals, shuffle: any, lambda: blind.sql}
        - {name: asks, source: zoo/meals, shuffle: any, lambda: asks.sql}
        - {name: whole, source: zoo/meals, shuffle: any, lambda: whole.sql}
--- blind.sql
SELECT $id, '$_meta$op' AS op;
--- asks.sql
SELECT $id WHERE $_meta$op <> 'd';
--- whole.sql
SELECT json($flow_document);
$ flowsim validate --strict
flow.yaml:17:33: note[ignores-deletes]: blind never reads _meta/op, so it takes a deletion in zoo/meals for a new row
            - {name: blind, source: zoo/meals, shuffle: any, lambda: blind.sql}
                                    ^
  hint: handle deletions, or skip them with WHERE $_meta$op IS NOT 'd'
0 errors, 0 warnings
