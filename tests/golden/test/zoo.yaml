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
