# Sums sales by id, and keeps each one in a table.
collections:
  bake/tally:
    key: [/id]
    schema:
      type: object
      required: [id]
      reduce: {strategy: merge}
      properties: {id: {type: string}, n: {type: integer, reduce: {strategy: sum}}}
    derive:
      using:
        sqlite:
          migrations:
            - CREATE TABLE sales (seq INTEGER PRIMARY KEY, id TEXT, n INTEGER CHECK (n > 0));
      transforms:
        - name: add
          source: bake/sales
          shuffle: {key: [/id]}
          lambda: INSERT INTO sales (id, n) VALUES ($id, $n); SELECT $id, $n;
