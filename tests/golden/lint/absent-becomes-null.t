# Every lambda in `wrong` overwrites a value with null, and none in `right` does.
$ cp "$ROOT"/tests/golden/lint/{deleting.yaml,each.sh} . && cp deleting.yaml roll.yaml
$ cp "$ROOT/tests/golden/lint/changes.yaml" flow.yaml
--- pen.sql
REPLACE INTO pens SELECT $id, $title, 0 WHERE $_meta$op != 'd';
--- animal.sql
SELECT $id, $_meta, $site, $name, $kilos * 2.2 AS pounds;
--- wrong
SELECT json_object('id', $id, 'about', json_object('name', $name));
SELECT $id, $chip$maker AS maker;
SELECT $id, $flow_document ->> 'name' AS name;
SELECT json_set($flow_document, '$.name', upper($name));
SELECT $id, $name WHERE $kilos > 500 AND $site = 'north';
SELECT $id, $name WHERE $_meta$op = 'u';
SELECT $id, (SELECT title FROM pens WHERE id = $pen) AS title;
REPLACE INTO kept VALUES ($id, $pen, $name); SELECT * FROM kept WHERE id = $id;
--- right
SELECT json($flow_document);
SELECT $id, $site, $diet;
SELECT $id, $name WHERE $name IS NOT NULL;
SELECT $id, $name WHERE json_type($flow_document, '$.name') IS NOT NULL;
SELECT $id, $name WHERE $_meta$op = 'c';
SELECT $id, $kilos WHERE $kilos > 500;
SELECT $id, coalesce($name, 'unnamed') AS name, NULL AS spare;
SELECT json_patch('{}', json_object('id', $id, 'name', $name));
SELECT json_remove($flow_document, '$.chip');
SELECT $pen AS id, $name WHERE $pen IS NOT NULL;
SELECT $id, title FROM pens WHERE id = $pen;
INSERT INTO kept VALUES ($id, 1, $name) ON CONFLICT DO UPDATE SET name = coalesce($name, name) RETURNING id, name;
$ flowsim validate --strict
animal.sql:1:1: warning[absent-becomes-null]: an update that leaves out kilos or name is published with null in its place
    SELECT $id, $_meta, $site, $name, $kilos * 2.2 AS pounds;
    ^
  zoo/animals merges updates, so there the earlier value stays
  hint: pass the document on with json($flow_document), or keep the row in a table and fill the gaps with coalesce. If every update has it, make it `required`
0 errors, 1 warning
[1]
$ ./each.sh absent-becomes-null animal.sql < wrong
warns  SELECT json_object('id', $id, 'about', json_object('name', $name));
warns  SELECT $id, $chip$maker AS maker;
warns  SELECT $id, $flow_document ->> 'name' AS name;
warns  SELECT json_set($flow_document, '$.name', upper($name));
warns  SELECT $id, $name WHERE $kilos > 500 AND $site = 'north';
warns  SELECT $id, $name WHERE $_meta$op = 'u';
warns  SELECT $id, (SELECT title FROM pens WHERE id = $pen) AS title;
warns  REPLACE INTO kept VALUES ($id, $pen, $name); SELECT * FROM kept WHERE id = $id;
$ ./each.sh absent-becomes-null animal.sql < right
quiet  SELECT json($flow_document);
quiet  SELECT $id, $site, $diet;
quiet  SELECT $id, $name WHERE $name IS NOT NULL;
quiet  SELECT $id, $name WHERE json_type($flow_document, '$.name') IS NOT NULL;
quiet  SELECT $id, $name WHERE $_meta$op = 'c';
quiet  SELECT $id, $kilos WHERE $kilos > 500;
quiet  SELECT $id, coalesce($name, 'unnamed') AS name, NULL AS spare;
quiet  SELECT json_patch('{}', json_object('id', $id, 'name', $name));
quiet  SELECT json_remove($flow_document, '$.chip');
quiet  SELECT $pen AS id, $name WHERE $pen IS NOT NULL;
quiet  SELECT $id, title FROM pens WHERE id = $pen;
quiet  INSERT INTO kept VALUES ($id, 1, $name) ON CONFLICT DO UPDATE SET name = coalesce($name, n
--- roll.yaml
\$ref: deleting.yaml
properties: {name: {reduce: {strategy: maximize}}}
$ echo 'SELECT $id, $name;' | ./each.sh absent-becomes-null animal.sql
quiet  SELECT $id, $name;
--- roll.yaml
type: object
required: [id]
properties: {id: {type: integer}, name: {type: string}}
$ echo 'SELECT $id, $name;' | ./each.sh absent-becomes-null animal.sql
warns  SELECT $id, $name;
--- required-unless-deleted.yaml
      if: {properties: {_meta: {properties: {op: {const: d}}}}}
      else: {required: [name]}
$ sed -i '/required: \[_meta, site\]/r required-unless-deleted.yaml' flow.yaml
$ echo 'SELECT $id, $name;' | ./each.sh absent-becomes-null animal.sql
quiet  SELECT $id, $name;
