# Calls in a lambda, a view and a migration; not a table, a column or a string of the same name.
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
        - {name: weigh, source: zoo/meals, shuffle: {key: [/pen]}, lambda: weigh.sql}
--- tables.sql
CREATE TABLE log (exp INTEGER);
INSERT INTO log (exp) VALUES (pow(2, 4));
CREATE VIEW roots AS SELECT sqrt(exp) AS root FROM log;
--- weigh.sql
SELECT $id, "CEIL"($grams / 8.0) AS scoops;
SELECT $id, root FROM roots;
WITH ln (x) AS (SELECT 'ln(2)') SELECT $id, sign($grams) AS pi, x FROM ln;
$ flowsim validate --strict
tables.sql:2:1: warning[not-in-flow-sqlite]: pow() is a math function, which Flow's SQLite appears to lack
    INSERT INTO log (exp) VALUES (pow(2, 4));
    ^
  hint: use plain arithmetic, or compute it downstream
weigh.sql:1:1: warning[not-in-flow-sqlite]: ceil() is a math function, which Flow's SQLite appears to lack
    SELECT $id, "CEIL"($grams / 8.0) AS scoops;
    ^
  hint: use CAST(x AS INTEGER) + (x > CAST(x AS INTEGER))
weigh.sql:2:1: warning[not-in-flow-sqlite]: sqrt() is a math function, which Flow's SQLite appears to lack
    SELECT $id, root FROM roots;
    ^
  hint: use plain arithmetic, or compute it downstream
0 errors, 3 warnings
[1]
