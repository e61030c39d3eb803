# What compile writes, in full, since people read and keep it.
$ cp $ROOT/tests/golden/compile/orchard.yaml flow.yaml; cp $ROOT/tests/golden/compile/bins.jsonl .
--- picked.sql
SELECT window_start, block, count() AS bins, sum(kilos) AS kilos
FROM tumble(bins, at, 10m)
WHERE grade = 'first'  -- The rest go for juice.
GROUP BY window_start, block
EMIT AFTER WATERMARK WITH DELAY 30s
$ flowsim compile --file picked.sql --name orchard/picked --out picked
wrote picked/flow.yaml
wrote picked/tables.sql
wrote picked/arrive.sql
wrote picked/timer.sql
$ tail -n +1 picked/flow.yaml picked/*.sql
==> picked/flow.yaml <==
# orchard/picked, which `flowsim compile` translated from this query:
#
#     SELECT window_start, block, count() AS bins, sum(kilos) AS kilos
#     FROM tumble(bins, at, 10m)
#     WHERE grade = 'first'  -- The rest go for juice.
#     GROUP BY window_start, block
#     EMIT AFTER WATERMARK WITH DELAY 30s
#
# Each window is published once, when it closes. A row that comes after that is dropped, and
# nothing reports it. On any number of shards, the documents equal the query's rows provided
# that:
#
#  1. the query drops no row as late, and
#  2. whenever a row is published 11m30s or more after another of its group,
#     its time is more than 10m later.
#
# Both hold if the lag from a row's time to its publication varies by no more than the query's
# delay (30s), and also when such rows are loaded faster than they happened. A capture that
# stalls for longer than 1m30s can break the second, and windows then close short.

import:
  - "../flow.yaml"

collections:
  orchard/picked:
    key: [/block, /window_start]
    schema:
      type: object
      required: [window_start, block, bins, kilos]
      properties:
        window_start: {type: string, format: date-time}
        block: {type: string}
        bins: {type: integer}
        kilos: {type: ["null", number]}
    derive:
      using:
        sqlite:
          migrations: [tables.sql]
      # Both transforms must send a group's rows to the same shard.
      transforms:
        - name: arrive
          source: orchard/bins
          shuffle: {key: [/block]}
          lambda: arrive.sql
        - name: timer
          source: orchard/bins
          shuffle: {key: [/block]}
          # 10m for the window, 30s of delay and 1m of grace.
          readDelay: 11m30s
          lambda: timer.sql

==> picked/arrive.sql <==
-- Part of orchard/picked, whose query is at the top of flow.yaml. Runs as each row arrives.
--
-- Times are microseconds since 1970. A window lasts 10m (600000000).

-- Raise the group's watermark to the row's time, less the delay of 30s. A row that the query's
-- WHERE rejects does this too. SQLite would round the time to milliseconds, so it is read in
-- parts: the minute, the second, the offset and the fraction.
-- flowsim: allow insert-before-read
INSERT INTO watermarks (grp, row_time, watermark)
SELECT json_array($block), row_time, row_time - 30000000
FROM (SELECT 1000000 * (unixepoch(upper(substr($at, 1, 16))) + substr($at, 18, 2)
                        - CASE substr($at, -6, 1) WHEN '+' THEN 60 WHEN '-' THEN -60 ELSE 0 END
                          * (CAST(substr($at, -5, 2) AS INT) * 60 + CAST(substr($at, -2) AS INT)))
             + CAST(round(1e6 * CAST('0' || substr($at, 20, 7) AS REAL)) AS INT) AS row_time)
WHERE true
ON CONFLICT DO UPDATE SET
  row_time = excluded.row_time,
  watermark = max(watermark, excluded.watermark);

-- Add the row to each window that holds it, unless that has closed.
-- flowsim: allow insert-before-read
WITH
  arrival AS (
    SELECT * FROM watermarks WHERE grp = json_array($block)
  ),
  placed (start, stop) AS (
    SELECT start, start + 600000000
    FROM (SELECT row_time - (row_time % 600000000 + 600000000) % 600000000 AS start FROM arrival)
  )
INSERT INTO windows (
  grp, start, stop, block, bins, kilos
)
SELECT grp, start, stop, $block, 1, $kilos
FROM arrival, placed
WHERE stop > watermark
  AND ($grade = 'first')
ON CONFLICT DO UPDATE SET
  bins = bins + excluded.bins,
  kilos = coalesce(kilos + excluded.kilos, kilos, excluded.kilos);

-- Publish the group's windows that the watermark has reached.
WITH
  finished AS (
    SELECT start, stop,
           strftime('%Y-%m-%dT%H:%M:%fZ', start / 1000000, 'unixepoch') AS window_start,
           block,
           bins,
           kilos
    FROM watermarks JOIN windows AS w USING (grp)
    WHERE grp = json_array($block) AND stop <= watermark
  )
SELECT json_object('window_start', window_start,
                   'block', block,
                   'bins', bins,
                   'kilos', kilos)
FROM finished;

-- Forget them.
DELETE FROM windows
WHERE grp = json_array($block)
  AND stop <= (SELECT watermark FROM watermarks WHERE grp = json_array($block));

==> picked/tables.sql <==
-- Part of orchard/picked, whose query is at the top of flow.yaml. The state that each shard
-- keeps.
--
-- Times are microseconds since 1970. A window lasts 10m (600000000).

-- A row for each group, kept for ever so that a window that has closed never opens again.
CREATE TABLE watermarks (
  grp TEXT PRIMARY KEY,        -- The values that tell groups apart, as a JSON array.
  row_time INTEGER NOT NULL,   -- Of the row that arrived last.
  watermark INTEGER NOT NULL   -- Windows that stop at or before this are closed.
) WITHOUT ROWID;

-- The open windows, each with its keys and its running figures. Those have no type, so that SQLite
-- keeps each value as it came.
CREATE TABLE windows (
  grp TEXT NOT NULL,
  start INTEGER NOT NULL,
  stop INTEGER NOT NULL,
  block,
  bins,
  kilos,
  PRIMARY KEY (grp, stop)
) WITHOUT ROWID;

==> picked/timer.sql <==
-- Part of orchard/picked, whose query is at the top of flow.yaml. Runs 11m30s after each row
-- was published, in case its group has fallen quiet. It publishes and forgets windows just as
-- arrive.sql does, so keep the two in step.
--
-- Times are microseconds since 1970. A window lasts 10m (600000000).

-- Raise the group's watermark past every window that this row could have opened.
UPDATE watermarks
SET watermark = max(
  watermark,
  600000000 + (1000000 * (unixepoch(upper(substr($at, 1, 16))) + substr($at, 18, 2)
                          - CASE substr($at, -6, 1) WHEN '+' THEN 60 WHEN '-' THEN -60 ELSE 0 END
                            * (CAST(substr($at, -5, 2) AS INT) * 60 + CAST(substr($at, -2) AS INT)))
               + CAST(round(1e6 * CAST('0' || substr($at, 20, 7) AS REAL)) AS INT))
)
WHERE grp = json_array($block);

-- Publish the group's windows that the watermark has reached.
WITH
  finished AS (
    SELECT start, stop,
           strftime('%Y-%m-%dT%H:%M:%fZ', start / 1000000, 'unixepoch') AS window_start,
           block,
           bins,
           kilos
    FROM watermarks JOIN windows AS w USING (grp)
    WHERE grp = json_array($block) AND stop <= watermark
  )
SELECT json_object('window_start', window_start,
                   'block', block,
                   'bins', bins,
                   'kilos', kilos)
FROM finished;

-- Forget them.
DELETE FROM windows
WHERE grp = json_array($block)
  AND stop <= (SELECT watermark FROM watermarks WHERE grp = json_array($block));
$ flowsim validate --source picked --strict && flowsim fuzz --source picked --runs 5
0 errors, 0 warnings
5 histories, 0 findings
$ flowsim bundle --source picked > catalog.json
$ flowsim preview --source catalog.json --input orchard/bins=bins.jsonl --time-field /at --shards 3 --drain
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"bins":1,"block":"east","kilos":310,"window_start":"2025-09-08T07:00:00.000Z"}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"bins":1,"block":"east","kilos":288,"window_start":"2025-09-08T07:10:00.000Z"}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"bins":1,"block":"west","kilos":301,"window_start":"2025-09-08T07:40:00.000Z"}
bins.jsonl:3:1: note[time-in-the-past]: published 1 document at the clock, which had passed the time field
  hint: sort the input by time to replay it exactly
$ flowsim compile --file picked.sql --name orchard/picked --out totals --form totals
wrote totals/flow.yaml
wrote totals/share.sql
$ tail -n +1 totals/*
==> totals/flow.yaml <==
# orchard/picked, which `flowsim compile` translated from this query:
#
#     SELECT window_start, block, count() AS bins, sum(kilos) AS kilos
#     FROM tumble(bins, at, 10m)
#     WHERE grade = 'first'  -- The rest go for juice.
#     GROUP BY window_start, block
#     EMIT AFTER WATERMARK WITH DELAY 30s
#
# Each row publishes its share of each window that holds it, and the schema's reductions add the
# shares up. Every row counts, however late it comes. On any number of shards, the fully reduced
# documents equal the query's rows provided that the query drops no row as late. A null is left
# out.

import:
  - "../flow.yaml"

collections:
  orchard/picked:
    key: [/block, /window_start]
    schema:
      type: object
      reduce: {strategy: merge}
      required: [window_start, block, bins]
      properties:
        window_start: {type: string, format: date-time}
        block: {type: string}
        bins: {type: integer, reduce: {strategy: sum}}
        kilos: {type: number, reduce: {strategy: sum}}
    derive:
      using:
        sqlite: {}
      transforms:
        - name: share
          source: orchard/bins
          shuffle: any
          lambda: share.sql

==> totals/share.sql <==
-- Part of orchard/picked, whose query is at the top of flow.yaml. Runs as each row arrives.
--
-- Times are microseconds since 1970. A window lasts 10m (600000000).

-- Publish what this row alone makes of each window that holds it. json_patch leaves nulls out,
-- since a null cannot be added, and would be less than any minimum.
-- SQLite would round the time to milliseconds, so it is read in parts: the minute, the second,
-- the offset and the fraction.
WITH
  arrival AS (
    SELECT 1000000 * (unixepoch(upper(substr($at, 1, 16))) + substr($at, 18, 2)
                      - CASE substr($at, -6, 1) WHEN '+' THEN 60 WHEN '-' THEN -60 ELSE 0 END
                        * (CAST(substr($at, -5, 2) AS INT) * 60 + CAST(substr($at, -2) AS INT)))
           + CAST(round(1e6 * CAST('0' || substr($at, 20, 7) AS REAL)) AS INT) AS row_time
  ),
  placed (start, stop) AS (
    SELECT start, start + 600000000
    FROM (SELECT row_time - (row_time % 600000000 + 600000000) % 600000000 AS start FROM arrival)
  ),
  shares AS (
    SELECT start, stop,
           strftime('%Y-%m-%dT%H:%M:%fZ', start / 1000000, 'unixepoch') AS window_start,
           $block AS block,
           1 AS bins,
           $kilos AS kilos
    FROM arrival, placed
    WHERE $grade = 'first'
  )
SELECT json_patch('{}', json_object('window_start', window_start,
                                    'block', block,
                                    'bins', bins,
                                    'kilos', kilos))
FROM shares;
--- long.sql
SELECT sum(kilos) AS kilos FROM tumble(bins, at, 1M, 'Europe/Oslo')
PARTITION BY upper(block) GROUP BY window_start, upper(block) ORDER BY kilos
$ flowsim compile --file long.sql --name orchard/monthly --out monthly
long.sql:2:27: warning[one-shard]: there is no plain column here to shuffle on, so one shard will do all the work
    PARTITION BY upper(block) GROUP BY window_start, upper(block) ORDER BY kilos
                              ^
  hint: to spread it, group by a column of the source, or use --form totals
long.sql:2:63: note[order-dropped]: this ORDER BY is left out, since a collection has no order
    PARTITION BY upper(block) GROUP BY window_start, upper(block) ORDER BY kilos
                                                                  ^
  hint: sort where the collection is read
wrote monthly/flow.yaml
wrote monthly/calendar.sql
wrote monthly/tables.sql
wrote monthly/arrive.sql
wrote monthly/timer.sql
$ flowsim preview --source monthly --input orchard/bins=bins.jsonl --drain
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"key_1":"EAST","kilos":598,"window_start":"2025-08-31T22:00:00.000Z"}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"key_1":"WEST","kilos":596.5,"window_start":"2025-08-31T22:00:00.000Z"}
flowsim: note[clock-never-moved]: all 5 documents came at one instant, so the readDelay of timer never ran out between them
  hint: pass --time-field POINTER; for a dump of a collection, that is /_meta/uuid
$ echo '{"bin": 9, "at": "2100-06-01T00:00:00Z", "block": "east", "grade": "first"}' > far.jsonl
> flowsim preview --source monthly --input orchard/bins=far.jsonl 2>&1 | sed -n 1p
monthly/arrive.sql:30:1: error[sql-error]: NOT NULL constraint failed: windows.start
[1]
$ flowsim compile --file picked.sql --name orchard/picked --out picked
flowsim: error[file-exists]: picked/flow.yaml exists, so nothing was written
  hint: move it away, or use another folder
[1]
$ flowsim compile --file picked.sql --name orchard/picked --out .
flowsim: error[file-exists]: flow.yaml exists, so nothing was written
  hint: move it away, or use another folder
[1]
