# A derivation's window may read its stream through subqueries, views and other windows.
--- flow.yaml
collections:
  farm/eggs:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
  farm/best:
    key: [/hour]
    schema: {type: object, required: [hour], properties: {hour: {type: string}}}
    derive:
      using: {stream: {query: best.sql}}
      transforms: [{name: eggs, source: farm/eggs}]
--- best.sql
CREATE VIEW timed AS SELECT * FROM eggs WHERE at IS NOT NULL;
WITH minutes AS (
  SELECT window_start AS minute, sum(n) AS n, latest(hen) AS hen FROM tumble(timed, at, 1m) GROUP BY minute)
SELECT window_start AS hour, arg_max(hen, n) AS hen, group_array(n) AS each
FROM tumble(minutes, minute, 1h) GROUP BY hour
--- first.jsonl
["farm/eggs", {"id": 1, "at": 10, "n": 1, "hen": "ada"}]
["farm/eggs", {"id": 2}]
["farm/eggs", {"id": 3, "at": 70, "n": 2, "hen": "bea"}]
--- second.jsonl
["farm/eggs", {"id": 4, "at": 65, "n": 3, "hen": "cleo"}]
["farm/eggs", {"id": 5, "at": 20, "n": 9, "hen": "late"}]
["farm/eggs", {"id": 6, "at": 3700, "n": 4, "hen": "ada"}]
$ cat first.jsonl second.jsonl | flowsim query --file best.sql --fixture - 2>/dev/null
{"hour":"1970-01-01T00:00:00.000Z","hen":"cleo","each":[1,5]}
{"hour":"1970-01-01T01:00:00.000Z","hen":"ada","each":[4]}
$ flowsim preview --fixture first.jsonl --state-dir saved --output jsonl
$ cp -r saved kept && flowsim preview --fixture second.jsonl --state-dir saved --drain --output jsonl
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"each":[1,5],"hen":"cleo","hour":"1970-01-01T00:00:00.000Z"}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"each":[4],"hen":"ada","hour":"1970-01-01T01:00:00.000Z"}
second.jsonl:2:1: note[late-rows]: farm/best dropped 1 late row from windows that had closed
  hint: wait longer for them with EMIT AFTER WATERMARK WITH DELAY
$ echo 'SELECT window_start AS hour FROM tumble(eggs, at, 1h) GROUP BY hour' > best.sql
$ flowsim preview --fixture second.jsonl --state-dir kept 2>&1 | grep 'error\['
best.sql:1:1: error[query-changed]: the saved state was not left by this query
[1]
$ echo 'SELECT window_start AS hour, sum(nn) AS n FROM tumble((SELECT *, 1 AS one FROM eggs), one, 1h) GROUP BY hour' > best.sql
$ flowsim preview --fixture second.jsonl 2>&1 | grep 'warning\['
best.sql:1:34: warning[column-never-seen]: `nn` was always NULL: no document of eggs had it
$ echo 'SELECT window_start AS hour FROM tumble((SELECT * FROM table(eggs)), 1h) GROUP BY hour' > best.sql
$ flowsim validate 2>&1 | grep 'error\['
best.sql:1:56: error[not-windowed]: a derivation's query is one SELECT over a window of its stream
[1]
