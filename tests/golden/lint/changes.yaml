# Two captured tables, and a derivation of them whose schema and lambdas each transcript writes.
collections:
  zoo/animals:
    key: [/id]
    schema:
      $ref: deleting.yaml
      required: [_meta, site]
      properties:
        site: {type: string}
        pen: {type: integer}
        kilos: {type: number}
        name: {type: string}
        diet: {type: string, default: hay}
        chip: {type: object, properties: {maker: {type: string}}}
        _meta: {type: object, required: [op], properties: {op: {enum: [c, u, d]}}}
  zoo/pens:
    key: [/id]
    schema:
      $ref: deleting.yaml
      required: [_meta, title]
      properties:
        title: {type: string}
        _meta: {type: object, required: [op], properties: {op: {enum: [c, u, d]}}}
  zoo/roll:
    key: [/id]
    schema: roll.yaml
    derive:
      using:
        sqlite:
          migrations:
            - |
              CREATE TABLE kept (id INTEGER PRIMARY KEY, pen INTEGER, name TEXT);
              CREATE INDEX kept_by_pen ON kept (pen);
              CREATE TABLE pens (id INTEGER PRIMARY KEY, title TEXT, animals INTEGER);
      transforms:
        - {name: animal, source: zoo/animals, shuffle: {key: [/id]}, lambda: animal.sql}
        - {name: pen, source: zoo/pens, shuffle: {key: [/id]}, lambda: pen.sql}
