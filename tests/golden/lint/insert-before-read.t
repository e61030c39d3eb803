# Reading after the insert; then before it, with only an update after.
$ cp "$ROOT/tests/golden/lint/meals.yaml" .
--- flow.yaml
import: [meals.yaml]
collections:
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
        - {name: drop, source: zoo/meals, shuffle: {key: [/pen]}, readDelay: 6h, lambda: drop.sql}
--- tables.sql
CREATE TABLE fed (id TEXT PRIMARY KEY, pen TEXT, grams INTEGER);
CREATE INDEX fed_pen ON fed (pen);
--- drop.sql
DELETE FROM fed WHERE id = $id;
--- add.sql
INSERT INTO fed VALUES ($id, $pen, $grams);
SELECT $id, sum(grams) AS grams FROM fed WHERE pen = $pen;
$ flowsim validate --strict
add.sql:1:1: note[insert-before-read]: this adds to the window fed before it is read, so an event counts itself
    INSERT INTO fed VALUES ($id, $pen, $grams);
    ^
  it is read at add.sql:2
  hint: if only earlier events should count, read first
0 errors, 0 warnings
--- add.sql
SELECT $id, sum(grams) AS grams FROM fed WHERE pen = $pen;
INSERT INTO fed VALUES ($id, $pen, $grams);
UPDATE fed SET grams = 0 WHERE id = $id AND grams IS NULL;
$ flowsim validate --strict
0 errors, 0 warnings
