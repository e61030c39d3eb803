# State reached directly, by a view or by a trigger; not a fixed table, nor a CTE of the same name.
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
        - {name: keyed, source: zoo/meals, shuffle: {key: [/pen]}, lambda: keyed.sql}
        - {name: direct, source: zoo/meals, shuffle: any, lambda: direct.sql}
        - {name: view, source: zoo/meals, shuffle: any, lambda: view.sql}
        - {name: trigger, source: zoo/meals, shuffle: any, lambda: trigger.sql}
        - {name: fixed, source: zoo/meals, shuffle: any, lambda: fixed.sql}
        - {name: shadow, source: zoo/meals, shuffle: any, lambda: shadow.sql}
--- tables.sql
CREATE TABLE fed (id TEXT PRIMARY KEY, pen TEXT, grams INTEGER);
CREATE INDEX fed_pen ON fed (pen);
CREATE TABLE diets (pen TEXT);
CREATE VIEW menu AS SELECT id, pen FROM fed;
CREATE TRIGGER order_meal INSTEAD OF INSERT ON menu BEGIN INSERT INTO fed VALUES (new.id, new.pen, 0); END;
--- keyed.sql
INSERT INTO fed VALUES ($id, $pen, $grams);
--- direct.sql
DELETE FROM "FED" WHERE id = $id;
--- view.sql
SELECT id FROM menu WHERE pen = $pen;
--- trigger.sql
INSERT INTO menu VALUES ($id, $pen);
--- fixed.sql
SELECT $id FROM diets WHERE pen = $pen;
--- shadow.sql
WITH fed AS (VALUES (1), (2)) SELECT $id, count(*) AS n FROM fed;
$ flowsim validate --strict
flow.yaml:18:54: warning[stateful-shuffle-any]: direct writes the table fed under `shuffle: any`
            - {name: direct, source: zoo/meals, shuffle: any, lambda: direct.sql}
                                                         ^
  each shard has its own tables, and a document may go to any shard
  hint: use `shuffle: {key: [/field]}`, with the field that picks the rows
flow.yaml:19:52: warning[stateful-shuffle-any]: view reads the table fed under `shuffle: any`
            - {name: view, source: zoo/meals, shuffle: any, lambda: view.sql}
                                                       ^
  each shard has its own tables, and a document may go to any shard
  hint: use `shuffle: {key: [/field]}`, with the field that picks the rows
flow.yaml:20:55: warning[stateful-shuffle-any]: trigger writes the table fed under `shuffle: any`
            - {name: trigger, source: zoo/meals, shuffle: any, lambda: trigger.sql}
                                                          ^
  each shard has its own tables, and a document may go to any shard
  hint: use `shuffle: {key: [/field]}`, with the field that picks the rows
0 errors, 3 warnings
[1]
