# Every lambda in `wrong` loses deletions, and every one in `right` can pass them on.
$ cp "$ROOT"/tests/golden/lint/{deleting.yaml,each.sh} . && cp deleting.yaml roll.yaml
$ cp "$ROOT/tests/golden/lint/changes.yaml" flow.yaml
--- pen.sql
REPLACE INTO pens SELECT $id, $title, 0 WHERE $_meta$op != 'd';
--- animal.sql
SELECT $id, $site;
--- wrong
SELECT json($flow_document) WHERE $_meta$op <> 'd';
SELECT json($flow_document) WHERE $_meta$op IN ('c', 'u') AND $site = 'north';
SELECT json($flow_document) WHERE coalesce($_meta$op, 'c') IS NOT 'd';
SELECT json($flow_document) WHERE $kilos > 500;
SELECT json($flow_document) WHERE length($name) > 12;
SELECT json($flow_document) WHERE $flow_document ->> '$._meta.op' != 'd';
SELECT json_remove($flow_document, '$._meta');
SELECT json_object('id', $id) WHERE lower($site) = 'north';
SELECT $id, $_meta$op;
SELECT $id, $_meta$op AS op;
SELECT $id, json_object('op', 'u') AS _meta;
SELECT $id, json_object('op', upper($_meta$op)) AS _meta;
SELECT $id, $_meta WHERE $_meta$op = 'delete';
SELECT $id, $_meta, title FROM pens WHERE id = $pen;
REPLACE INTO kept VALUES ($id, 1, ''); DELETE FROM kept WHERE id = $id AND $_meta$op = 'd'; SELECT id, $_meta FROM kept WHERE id = $id;
DELETE FROM kept WHERE id = $id;
--- right
SELECT json($flow_document);
SELECT $id, $_meta;
SELECT $id, $_meta WHERE $site = 'north';
SELECT $id, $_meta WHERE lower($site) = 'north';
SELECT $id, $_meta WHERE $id % 10 = 4;
SELECT $id, $_meta WHERE $_meta$op != 'd' OR $site = 'north';
SELECT $id, $_meta WHERE $kilos IS NULL OR $kilos > 500;
SELECT $id, $_meta WHERE $diet = 'hay';
SELECT $id, '{"op":"d"}' AS _meta WHERE $_meta$op = 'd';
SELECT $id, json_object('op', CASE WHEN $kilos > 500 THEN 'u' ELSE 'd' END) AS _meta;
SELECT json_object('id', $id, '_meta', json($_meta)) WHERE length($site) > 4;
SELECT json_set('{}', '$.id', $id, '$._meta.op', $_meta$op);
SELECT $id, NULL AS _meta WHERE $_meta$op != 'd' UNION ALL SELECT $id, $_meta WHERE $_meta$op = 'd';
WITH change AS (SELECT $id AS id, $_meta AS _meta) SELECT * FROM change;
REPLACE INTO kept SELECT $id, $pen, $name WHERE $kilos > 500; DELETE FROM kept WHERE id = $id AND $_meta$op = 'd' RETURNING id, $_meta AS _meta;
REPLACE INTO kept SELECT $id, 1, '' WHERE length($name) > 12; SELECT $id, $_meta WHERE $_meta$op != 'd' OR EXISTS (SELECT 1 FROM kept WHERE id = $id);
UPDATE pens SET animals = animals + iif($_meta$op = 'd', -1, 1) WHERE id = 1 RETURNING id, json_object('op', iif(animals = 0, 'd', 'u')) AS _meta;
$ flowsim validate --strict
animal.sql:1:1: warning[deletes-never-arrive]: a deletion in zoo/animals never deletes anything from zoo/roll
    SELECT $id, $site;
    ^
  its schema deletes by reduction, but no lambda publishes such a document for a deletion that holds only its required properties
  hint: publish the key with what the schema looks for, as in SELECT $id, $_meta WHERE $_meta$op = 'd'
flow.yaml:36:34: note[ignores-deletes]: animal never reads _meta/op, so it takes a deletion in zoo/animals for a new row
            - {name: animal, source: zoo/animals, shuffle: {key: [/id]}, lambda: animal.sql}
                                     ^
  hint: handle deletions, or skip them with WHERE $_meta$op IS NOT 'd'
0 errors, 1 warning
[1]
$ ./each.sh deletes-never-arrive animal.sql < wrong
warns  SELECT json($flow_document) WHERE $_meta$op <> 'd';
warns  SELECT json($flow_document) WHERE $_meta$op IN ('c', 'u') AND $site = 'north';
warns  SELECT json($flow_document) WHERE coalesce($_meta$op, 'c') IS NOT 'd';
warns  SELECT json($flow_document) WHERE $kilos > 500;
warns  SELECT json($flow_document) WHERE length($name) > 12;
warns  SELECT json($flow_document) WHERE $flow_document ->> '$._meta.op' != 'd';
warns  SELECT json_remove($flow_document, '$._meta');
warns  SELECT json_object('id', $id) WHERE lower($site) = 'north';
warns  SELECT $id, $_meta$op;
warns  SELECT $id, $_meta$op AS op;
warns  SELECT $id, json_object('op', 'u') AS _meta;
warns  SELECT $id, json_object('op', upper($_meta$op)) AS _meta;
warns  SELECT $id, $_meta WHERE $_meta$op = 'delete';
warns  SELECT $id, $_meta, title FROM pens WHERE id = $pen;
warns  REPLACE INTO kept VALUES ($id, 1, ''); DELETE FROM kept WHERE id = $id AND $_meta$op = 'd'
warns  DELETE FROM kept WHERE id = $id;
$ ./each.sh deletes-never-arrive animal.sql < right
quiet  SELECT json($flow_document);
quiet  SELECT $id, $_meta;
quiet  SELECT $id, $_meta WHERE $site = 'north';
quiet  SELECT $id, $_meta WHERE lower($site) = 'north';
quiet  SELECT $id, $_meta WHERE $id % 10 = 4;
quiet  SELECT $id, $_meta WHERE $_meta$op != 'd' OR $site = 'north';
quiet  SELECT $id, $_meta WHERE $kilos IS NULL OR $kilos > 500;
quiet  SELECT $id, $_meta WHERE $diet = 'hay';
quiet  SELECT $id, '{"op":"d"}' AS _meta WHERE $_meta$op = 'd';
quiet  SELECT $id, json_object('op', CASE WHEN $kilos > 500 THEN 'u' ELSE 'd' END) AS _meta;
quiet  SELECT json_object('id', $id, '_meta', json($_meta)) WHERE length($site) > 4;
quiet  SELECT json_set('{}', '$.id', $id, '$._meta.op', $_meta$op);
quiet  SELECT $id, NULL AS _meta WHERE $_meta$op != 'd' UNION ALL SELECT $id, $_meta WHERE $_meta
quiet  WITH change AS (SELECT $id AS id, $_meta AS _meta) SELECT * FROM change;
quiet  REPLACE INTO kept SELECT $id, $pen, $name WHERE $kilos > 500; DELETE FROM kept WHERE id = 
quiet  REPLACE INTO kept SELECT $id, 1, '' WHERE length($name) > 12; SELECT $id, $_meta WHERE $_m
quiet  UPDATE pens SET animals = animals + iif($_meta$op = 'd', -1, 1) WHERE id = 1 RETURNING id,
--- schemas
{type: object, required: [id], properties: {id: {type: integer}}}
{type: object, required: [id], properties: {id: {type: integer}}, reduce: {strategy: merge}, additionalProperties: {if: {type: "null"}, then: {reduce: {strategy: lastWriteWins, delete: true}}}}
{type: object, required: [id], properties: {id: {type: integer}}, if: {required: [gone], properties: {gone: {const: 1}}}, then: {reduce: {strategy: lastWriteWins, delete: true}}}
{type: object, required: [id], properties: {id: {type: integer}}, oneOf: [{properties: {gone: {const: 0}}}, {properties: {gone: {const: 1}}, reduce: {strategy: merge, delete: true}}]}
{type: object, required: [id], properties: {id: {type: integer}}, if: {required: [gone], properties: {gone: {const: yes}}}, then: {reduce: {strategy: merge, delete: true}}}
{allOf: [{$ref: deleting.yaml}]}
{type: object, required: [id], properties: {id: {type: integer}}, oneOf: [{properties: {gone: {const: 0}}}, {properties: {gone: {const: 1}, id: {minimum: 1000}}, reduce: {strategy: merge, delete: true}}]}
{type: object, required: [id], reduce: {strategy: merge}, properties: {id: {type: integer}, n: {type: integer, reduce: {strategy: sum}}}, if: {required: [n], properties: {n: {const: 0}}}, then: {reduce: {strategy: merge, delete: true}}}
$ echo "SELECT \$id, \$_meta\$op = 'd' AS gone;" > animal.sql
$ ./each.sh deletes-never-arrive roll.yaml < schemas | cut -c1-5
quiet
quiet
quiet
quiet
warns
warns
quiet
quiet
--- undefined.yaml
collections:
  zoo/roll:
    key: [/id]
    schema: deleting.yaml
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: animal, source: zoo/elsewhere, shuffle: any, lambda: animal.sql}
--- of-undefined
SELECT json($flow_document) WHERE $_meta$op != 'd';
SELECT $id, $_meta WHERE $_meta$op != 'x' AND $kilos > 500;
SELECT $id;
$ cp undefined.yaml flow.yaml; ./each.sh deletes-never-arrive animal.sql < of-undefined
warns  SELECT json($flow_document) WHERE $_meta$op != 'd';
quiet  SELECT $id, $_meta WHERE $_meta$op != 'x' AND $kilos > 500;
quiet  SELECT $id;
--- inferred.yaml
collections:
  zoo/elsewhere:
    key: [/id]
    writeSchema:
      allOf: [{$ref: deleting.yaml}]
      properties:
        _meta: {type: object, properties: {op: {type: string}}}
    readSchema: {allOf: [{$ref: "flow://relaxed-write-schema"}, {$ref: "flow://inferred-schema"}]}
$ echo 'import: [inferred.yaml]' >> flow.yaml; ./each.sh deletes-never-arrive animal.sql < of-undefined
warns  SELECT json($flow_document) WHERE $_meta$op != 'd';
warns  SELECT $id, $_meta WHERE $_meta$op != 'x' AND $kilos > 500;
warns  SELECT $id;
