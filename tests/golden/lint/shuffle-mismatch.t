# A delayed delete under another key; then under the same key, and paired with an insert of its own.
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
        - {name: drop, source: zoo/meals, shuffle: {key: [/id]}, readDelay: 6h, lambda: drop.sql}
--- tables.sql
CREATE TABLE fed (id TEXT PRIMARY KEY, pen TEXT, grams INTEGER);
CREATE INDEX fed_pen ON fed (pen);
--- add.sql
INSERT INTO fed VALUES ($id, $pen, $grams);
--- drop.sql
DELETE FROM fed WHERE id = $id;
$ flowsim validate --strict
flow.yaml:18:52: warning[shuffle-mismatch]: drop deletes from fed under another shuffle than add inserts with
            - {name: drop, source: zoo/meals, shuffle: {key: [/id]}, readDelay: 6h, lambda: drop.sql}
                                                       ^
  the delete may run on a shard that never held the row
  hint: use `shuffle: {key: [/pen]}` here too
0 errors, 1 warning
[1]
$ sed '/name: drop/s|/id|/pen|' flow.yaml >same.yaml; flowsim validate --strict --source same.yaml
0 errors, 0 warnings
$ sed '/name: add/{p;s|name: add|name: also|;s|/pen|/id|}' flow.yaml >paired.yaml; flowsim validate --strict --source paired.yaml
0 errors, 0 warnings
