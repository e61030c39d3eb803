# Statements that always give a row, then ones that may not, then a selector.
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
    projections: {id: {location: /id, partition: true}}
    derive:
      using: {sqlite: {migrations: [tables.sql]}}
      transforms:
        - {name: again, source: zoo/diary, shuffle: {key: [/id]}, lambda: again.sql}
--- tables.sql
CREATE TABLE kept (id TEXT PRIMARY KEY);
--- again.sql
SELECT $id;
$ flowsim validate --strict
flow.yaml:18:33: warning[unfiltered-self-read]: again reads its own output and always emits, so it never stops
            - {name: again, source: zoo/diary, shuffle: {key: [/id]}, lambda: again.sql}
                                    ^
  the statement at again.sql:1 always gives a row
  hint: select `partitions` of the source, or give the statement a WHERE
0 errors, 1 warning
[1]
--- try.sh
while read -r sql; do
  echo "$sql" >again.sql
  echo "$(flowsim validate 2>&1 | tail -1): $sql"
done
--- always
SELECT $id, (SELECT 1 FROM kept WHERE id = $id) AS known;
SELECT $id, coalesce(max(id), '') AS last FROM kept WHERE id = $id;
SELECT $id, $id IS DISTINCT FROM 'a' AS other WHERE 1 LIMIT 1;
WITH one(x) AS (SELECT $id), two AS (SELECT x FROM One) SELECT x AS id FROM two;
SELECT $id FROM (SELECT 1) LEFT JOIN kept ON kept.id = $id;
SELECT id FROM kept UNION ALL SELECT $id;
INSERT INTO kept VALUES ($id) ON CONFLICT DO UPDATE SET id = id RETURNING id;
$ bash try.sh <always
0 errors, 1 warning: SELECT $id, (SELECT 1 FROM kept WHERE id = $id) AS known;
0 errors, 1 warning: SELECT $id, coalesce(max(id), '') AS last FROM kept WHERE id = $id;
0 errors, 1 warning: SELECT $id, $id IS DISTINCT FROM 'a' AS other WHERE 1 LIMIT 1;
0 errors, 1 warning: WITH one(x) AS (SELECT $id), two AS (SELECT x FROM One) SELECT x AS id FROM two;
0 errors, 1 warning: SELECT $id FROM (SELECT 1) LEFT JOIN kept ON kept.id = $id;
0 errors, 1 warning: SELECT id FROM kept UNION ALL SELECT $id;
0 errors, 1 warning: INSERT INTO kept VALUES ($id) ON CONFLICT DO UPDATE SET id = id RETURNING id;
--- sometimes
SELECT $id WHERE length($id) < 3;
SELECT id FROM kept;
SELECT max(id, $id) AS id FROM kept;
SELECT id, count(*) OVER () AS n FROM kept;
SELECT id, count(*) AS n FROM kept GROUP BY id;
SELECT $id, count(*) AS n FROM kept HAVING n > 1;
WITH one AS (SELECT $id AS id WHERE $id < 'm') SELECT id FROM one;
SELECT $id EXCEPT SELECT id FROM kept;
SELECT $id LIMIT $id = 'a';
INSERT OR IGNORE INTO kept VALUES ($id) RETURNING id;
INSERT INTO kept VALUES ($id) ON CONFLICT DO NOTHING RETURNING id;
DELETE FROM kept WHERE id = $id RETURNING id;
REPLACE INTO kept VALUES ($id);
$ bash try.sh <sometimes
0 errors, 0 warnings: SELECT $id WHERE length($id) < 3;
0 errors, 0 warnings: SELECT id FROM kept;
0 errors, 0 warnings: SELECT max(id, $id) AS id FROM kept;
0 errors, 0 warnings: SELECT id, count(*) OVER () AS n FROM kept;
0 errors, 0 warnings: SELECT id, count(*) AS n FROM kept GROUP BY id;
0 errors, 0 warnings: SELECT $id, count(*) AS n FROM kept HAVING n > 1;
0 errors, 0 warnings: WITH one AS (SELECT $id AS id WHERE $id < 'm') SELECT id FROM one;
0 errors, 0 warnings: SELECT $id EXCEPT SELECT id FROM kept;
0 errors, 0 warnings: SELECT $id LIMIT $id = 'a';
0 errors, 0 warnings: INSERT OR IGNORE INTO kept VALUES ($id) RETURNING id;
0 errors, 0 warnings: INSERT INTO kept VALUES ($id) ON CONFLICT DO NOTHING RETURNING id;
0 errors, 0 warnings: DELETE FROM kept WHERE id = $id RETURNING id;
0 errors, 0 warnings: REPLACE INTO kept VALUES ($id);
--- again.sql
SELECT $id;
$ sed -i 's|source: zoo/diary|source: {name: zoo/diary, partitions: {include: {id: [a]}}}|' flow.yaml
$ flowsim validate --strict
0 errors, 0 warnings
