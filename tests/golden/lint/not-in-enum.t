# Every test in `wrong` has one answer for all documents, and none in `right` is known to.
$ cp "$ROOT/tests/golden/lint/each.sh" .
--- flow.yaml
collections:
  zoo/visits:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties:
        id: {type: integer}
        pass: {enum: [day, season, "keeper's", null]}
        gate: {enum: [-1, 2, 4]}
        paid: {const: true}
        fee: {type: string, format: number, enum: ["7.50", "12"]}
        group: {type: object, properties: {kind: {oneOf: [{const: school}, {const: club}]}}}
        note: {type: string}
  zoo/log:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE t (id INTEGER PRIMARY KEY, v);"]}}
      transforms:
        - {name: log, source: zoo/visits, shuffle: {key: [/id]}, lambda: log.sql}
--- log.sql
SELECT $id WHERE $pass = 'seasn' OR $paid = 'true';
--- wrong
SELECT $id WHERE $pass == 'Day';
SELECT $id WHERE NOT 'week' <> :pass;
SELECT $id WHERE ($pass) IS NOT ('week');
SELECT $id WHERE $pass IS DISTINCT FROM 'week';
SELECT $id WHERE $gate NOT IN (2, -4);
SELECT $id WHERE $gate = '2';
SELECT $id WHERE $paid = FALSE;
SELECT $id WHERE $fee = 8;
SELECT $id, iif($group$kind = 'team', 1, 0) AS v;
SELECT $id, CASE $pass WHEN 'day' THEN CASE $gate WHEN 2 THEN 1 END WHEN 'week' THEN 7 END AS v;
SELECT $id, CASE WHEN $pass = 'week' THEN 7 END AS v;
UPDATE t SET v = $pass = 'week' WHERE id = $id;
--- right
SELECT $id WHERE $pass = 'keeper''s' OR $pass IS NULL OR $note = 'week';
SELECT $id WHERE $gate IN (-1, 2.0, 4) AND $gate > 3 AND $gate BETWEEN 0 AND 9;
SELECT $id WHERE $gate + 1 = 3 OR 1 + $gate = 3 OR $gate = 1 + 1 OR -$gate = 1 OR 3 = $gate + 1;
SELECT $id WHERE $pass = 'DAY' COLLATE NOCASE OR $pass COLLATE NOCASE = 'DAY';
SELECT $id WHERE $pass = 'd' || 'ay' OR upper($pass) = 'DAY' OR $pass LIKE 'D%';
SELECT $id WHERE $paid = 1 AND $paid = TRUE AND $gate IS TRUE AND $fee IN (7.5, 12);
SELECT $id WHERE $gate = $id = 1 OR $id < $gate = 0 OR $pass IN (SELECT 'week' WHERE 0);
SELECT $id, CASE $pass WHEN 'day' THEN CASE $note WHEN 'week' THEN 1 END ELSE 'week' END AS v;
SELECT $id, '$pass = ''week''' AS v /* $pass = 'week' */;
$ flowsim validate --strict
log.sql:1:1: warning[not-in-enum]: $paid is never 'true'
    SELECT $id WHERE $pass = 'seasn' OR $paid = 'true';
    ^
  the schema of zoo/visits allows only true
  hint: a boolean is bound as 1 or 0
log.sql:1:1: warning[not-in-enum]: $pass is never 'seasn'
    SELECT $id WHERE $pass = 'seasn' OR $paid = 'true';
    ^
  the schema of zoo/visits allows only null, "day", "keeper's", "season"
  hint: did you mean `season`?
0 errors, 2 warnings
[1]
$ ./each.sh not-in-enum log.sql < wrong
warns  SELECT $id WHERE $pass == 'Day';
warns  SELECT $id WHERE NOT 'week' <> :pass;
warns  SELECT $id WHERE ($pass) IS NOT ('week');
warns  SELECT $id WHERE $pass IS DISTINCT FROM 'week';
warns  SELECT $id WHERE $gate NOT IN (2, -4);
warns  SELECT $id WHERE $gate = '2';
warns  SELECT $id WHERE $paid = FALSE;
warns  SELECT $id WHERE $fee = 8;
warns  SELECT $id, iif($group$kind = 'team', 1, 0) AS v;
warns  SELECT $id, CASE $pass WHEN 'day' THEN CASE $gate WHEN 2 THEN 1 END WHEN 'week' THEN 7 END
warns  SELECT $id, CASE WHEN $pass = 'week' THEN 7 END AS v;
warns  UPDATE t SET v = $pass = 'week' WHERE id = $id;
$ ./each.sh not-in-enum log.sql < right
quiet  SELECT $id WHERE $pass = 'keeper''s' OR $pass IS NULL OR $note = 'week';
quiet  SELECT $id WHERE $gate IN (-1, 2.0, 4) AND $gate > 3 AND $gate BETWEEN 0 AND 9;
quiet  SELECT $id WHERE $gate + 1 = 3 OR 1 + $gate = 3 OR $gate = 1 + 1 OR -$gate = 1 OR 3 = $gat
quiet  SELECT $id WHERE $pass = 'DAY' COLLATE NOCASE OR $pass COLLATE NOCASE = 'DAY';
quiet  SELECT $id WHERE $pass = 'd' || 'ay' OR upper($pass) = 'DAY' OR $pass LIKE 'D%';
quiet  SELECT $id WHERE $paid = 1 AND $paid = TRUE AND $gate IS TRUE AND $fee IN (7.5, 12);
quiet  SELECT $id WHERE $gate = $id = 1 OR $id < $gate = 0 OR $pass IN (SELECT 'week' WHERE 0);
quiet  SELECT $id, CASE $pass WHEN 'day' THEN CASE $note WHEN 'week' THEN 1 END ELSE 'week' END A
quiet  SELECT $id, '$pass = ''week''' AS v /* $pass = 'week' */;
