# Every statement in `wrong` publishes a property named by its SQL, and none in `right` does.
$ cp "$ROOT"/tests/golden/lint/{meals.yaml,each.sh} .
--- flow.yaml
import: [meals.yaml]
collections:
  zoo/diary:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using:
        sqlite:
          migrations:
            - |
              CREATE TABLE fed (id TEXT PRIMARY KEY, "net grams" INTEGER);
              CREATE VIEW doubled AS SELECT id, "net grams" * 2 FROM fed;
      transforms:
        - {name: copy, source: zoo/meals, shuffle: {key: [/id]}, lambda: copy.sql}
--- copy.sql
SELECT $id, $grams / 1000.0, json_object('pen', $pen);
--- wrong
SELECT $id, count(*) FROM fed WHERE id = $id;
SELECT $id, 'fed';
SELECT $id, NULL;
SELECT $id, ($pen);
SELECT upper($id);
SELECT $id, CAST($grams AS TEXT);
SELECT * FROM (SELECT $id, -$grams);
SELECT * FROM doubled WHERE id = $id;
DELETE FROM fed WHERE id = $id RETURNING id, "net grams" + 1;
--- right
SELECT json_object('id', $id);
SELECT $id, :pen, $grams * 2 twice, 1 AS "count(*)", 2 AS 'a b', 3 [c d];
SELECT fed.*, fed."net grams", (id) FROM fed WHERE id = $id;
SELECT $id, 1 AS n UNION ALL SELECT $id, $grams + 1;
SELECT $id WHERE EXISTS (SELECT 1 + 1);
WITH m (id, n) AS (SELECT $id, $grams + 1) SELECT * FROM m;
INSERT INTO fed SELECT $id, $grams + 1 RETURNING *;
DELETE FROM fed WHERE id = $id RETURNING $id, "net grams";
SELECT 1 WHERE false;
SELECT 1 LIMIT 0;
$ flowsim validate --strict
copy.sql:1:1: warning[column-named-by-sql]: this publishes a property named `$grams / 1000.0`
    SELECT $id, $grams / 1000.0, json_object('pen', $pen);
    ^
  hint: name the column with AS
copy.sql:1:1: warning[column-named-by-sql]: this publishes a property named `json_object('pen', $pen)`
    SELECT $id, $grams / 1000.0, json_object('pen', $pen);
    ^
  hint: name the column with AS. A json column is the whole document only when it is alone
0 errors, 2 warnings
[1]
$ ./each.sh column-named-by-sql copy.sql < wrong
warns  SELECT $id, count(*) FROM fed WHERE id = $id;
warns  SELECT $id, 'fed';
warns  SELECT $id, NULL;
warns  SELECT $id, ($pen);
warns  SELECT upper($id);
warns  SELECT $id, CAST($grams AS TEXT);
warns  SELECT * FROM (SELECT $id, -$grams);
warns  SELECT * FROM doubled WHERE id = $id;
warns  DELETE FROM fed WHERE id = $id RETURNING id, "net grams" + 1;
$ ./each.sh column-named-by-sql copy.sql < right
quiet  SELECT json_object('id', $id);
quiet  SELECT $id, :pen, $grams * 2 twice, 1 AS "count(*)", 2 AS 'a b', 3 [c d];
quiet  SELECT fed.*, fed."net grams", (id) FROM fed WHERE id = $id;
quiet  SELECT $id, 1 AS n UNION ALL SELECT $id, $grams + 1;
quiet  SELECT $id WHERE EXISTS (SELECT 1 + 1);
quiet  WITH m (id, n) AS (SELECT $id, $grams + 1) SELECT * FROM m;
quiet  INSERT INTO fed SELECT $id, $grams + 1 RETURNING *;
quiet  DELETE FROM fed WHERE id = $id RETURNING $id, "net grams";
quiet  SELECT 1 WHERE false;
quiet  SELECT 1 LIMIT 0;
