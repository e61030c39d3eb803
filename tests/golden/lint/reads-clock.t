# Every statement but the last three depends on when it runs.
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
        - {name: stamp, source: zoo/meals, shuffle: {key: [/pen]}, lambda: stamp.sql}
--- tables.sql
CREATE TABLE fed (id TEXT PRIMARY KEY, at TEXT DEFAULT CURRENT_TIMESTAMP);
--- stamp.sql
SELECT $id, date('NOW', '-1 day') AS day;
SELECT $id, unixepoch() AS at;
SELECT $id, strftime('%s') AS at;
SELECT $id, strftime('%H', coalesce($pen, 'now')) AS hour;
SELECT $id, hex(randomblob(4)) AS tag;
INSERT INTO fed (id) VALUES ($id);
INSERT INTO fed VALUES ($id, $flow_published_at);
SELECT $id, date($flow_published_at) AS day, 'now' AS due WHERE $pen = 'now';
SELECT $id, strftime('%H', $pen) AS random;
$ flowsim validate --strict
stamp.sql:1:1: note[reads-clock]: date() reads the clock, so a backfill will give other results
    SELECT $id, date('NOW', '-1 day') AS day;
    ^
  hint: take the time from the document, or $flow_published_at
stamp.sql:2:1: note[reads-clock]: unixepoch() reads the clock, so a backfill will give other results
    SELECT $id, unixepoch() AS at;
    ^
  hint: take the time from the document, or $flow_published_at
stamp.sql:3:1: note[reads-clock]: strftime() reads the clock, so a backfill will give other results
    SELECT $id, strftime('%s') AS at;
    ^
  hint: take the time from the document, or $flow_published_at
stamp.sql:4:1: note[reads-clock]: strftime() reads the clock, so a backfill will give other results
    SELECT $id, strftime('%H', coalesce($pen, 'now')) AS hour;
    ^
  hint: take the time from the document, or $flow_published_at
stamp.sql:5:1: note[reads-clock]: randomblob() is random, so a backfill will give other results
    SELECT $id, hex(randomblob(4)) AS tag;
    ^
  hint: compute the value from the document's key
stamp.sql:6:1: note[reads-clock]: current_timestamp reads the clock, so a backfill will give other results
    INSERT INTO fed (id) VALUES ($id);
    ^
  hint: take the time from the document, or $flow_published_at
0 errors, 0 warnings
