# Every statement of scans.sql visits a whole table, and none of seeks.sql does.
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
        - {name: feed, source: zoo/meals, shuffle: {key: [/pen]}, lambda: feed.sql}
--- tables.sql
CREATE TABLE fed (id TEXT PRIMARY KEY, pen TEXT, grams INTEGER, at INTEGER, "Order" INTEGER);
CREATE INDEX fed_at ON fed (at);
CREATE INDEX fed_big ON fed (id) WHERE grams > 900;
CREATE VIEW by_pen AS SELECT id, pen AS place FROM fed;
CREATE TABLE diets (pen TEXT);
CREATE TABLE pens (name TEXT PRIMARY KEY);
CREATE TABLE keepers (name TEXT PRIMARY KEY, pen TEXT REFERENCES pens);
CREATE TRIGGER sweep AFTER DELETE ON keepers BEGIN DELETE FROM fed WHERE pen = old.pen; END;
--- seeks.sql
INSERT INTO fed (id, pen) VALUES ($id, $pen) ON CONFLICT DO UPDATE SET pen = excluded.pen;
INSERT OR IGNORE INTO pens SELECT pen FROM diets;
INSERT INTO keepers VALUES ($id, $pen);
SELECT $id, (SELECT max(at) FROM fed) AS last, (SELECT min(at) FROM fed) AS first, (SELECT max(rowid) FROM fed) AS n;
SELECT id FROM fed ORDER BY at DESC LIMIT 3 OFFSET 1;
SELECT $id WHERE EXISTS (SELECT 1 FROM fed); SELECT $id WHERE $id IN (SELECT id FROM fed);
SELECT id FROM fed WHERE grams > 900;
SELECT $id FROM diets AS fed WHERE pen = $pen;
WITH fed AS (VALUES (1), (2)) SELECT $id FROM fed;
DELETE FROM fed WHERE at < $grams;
--- scans.sql
SELECT id FROM FED AS diets WHERE diets.grams > $grams AND pen = $pen;
SELECT id FROM by_pen WHERE place = $pen LIMIT 1;
SELECT $id, count(*) AS n FROM fed;
SELECT $id, sum(at) AS n FROM fed;
SELECT id FROM fed ORDER BY "order" LIMIT 1;
SELECT fed.id FROM diets CROSS JOIN fed ON fed.pen = diets.pen;
UPDATE fed SET at = 0 WHERE lower(pen) = $pen;
DELETE FROM keepers WHERE name = $id;
DELETE FROM pens WHERE name = $pen;
$ cp seeks.sql feed.sql
$ flowsim validate --strict
0 errors, 0 warnings
$ cat scans.sql seeks.sql >feed.sql
$ flowsim validate --strict
feed.sql:1:1: warning[full-scan]: this statement scans all of fed for each document
    SELECT id FROM FED AS diets WHERE diets.grams > $grams AND pen = $pen;
    ^
  hint: add a migration: CREATE INDEX fed_pen_grams ON fed (pen, grams);
feed.sql:2:1: warning[full-scan]: this statement scans all of fed for each document
    SELECT id FROM by_pen WHERE place = $pen LIMIT 1;
    ^
  hint: add a migration: CREATE INDEX fed_pen ON fed (pen);
feed.sql:3:1: warning[full-scan]: this statement scans all of fed for each document
    SELECT $id, count(*) AS n FROM fed;
    ^
  hint: no plain index would help: narrow it with a WHERE that compares a column, or keep a running total
feed.sql:4:1: warning[full-scan]: this statement scans all of fed for each document
    SELECT $id, sum(at) AS n FROM fed;
    ^
  hint: no plain index would help: narrow it with a WHERE that compares a column, or keep a running total
feed.sql:5:1: warning[full-scan]: this statement scans all of fed for each document
    SELECT id FROM fed ORDER BY "order" LIMIT 1;
    ^
  hint: add a migration: CREATE INDEX fed_Order ON fed ("Order");
feed.sql:6:1: warning[full-scan]: this statement scans all of fed for each document
    SELECT fed.id FROM diets CROSS JOIN fed ON fed.pen = diets.pen;
    ^
  hint: add a migration: CREATE INDEX fed_pen ON fed (pen);
feed.sql:7:1: warning[full-scan]: this statement scans all of fed for each document
    UPDATE fed SET at = 0 WHERE lower(pen) = $pen;
    ^
  hint: no plain index would help: narrow it with a WHERE that compares a column, or keep a running total
feed.sql:8:1: warning[full-scan]: this statement scans all of fed for each document
    DELETE FROM keepers WHERE name = $id;
    ^
  hint: add a migration: CREATE INDEX fed_pen ON fed (pen);
feed.sql:9:1: warning[full-scan]: this statement scans all of keepers for each document
    DELETE FROM pens WHERE name = $pen;
    ^
  hint: add a migration: CREATE INDEX keepers_pen ON keepers (pen);
0 errors, 9 warnings
[1]
