# version-1-windows/ was saved by the first release, with windows open. Never save it again.
--- flow.yaml
collections:
  hive/flights:
    key: [/at]
    schema: {type: object, required: [at], properties: {at: {type: string}}}
--- flow.sim.yaml
collections:
  hive/hourly:
    key: [/hour, /hive]
    schema: {type: object, required: [hour, hive], properties: {hour: {type: string}, hive: {type: string}}}
    derive:
      using: {stream: {query: hourly.sql}}
      transforms: [{name: flights, source: hive/flights}]
--- hourly.sql
SELECT window_start AS hour, lower(hive) AS hive, sum(bees) / count() AS mean, count(*) AS n, max(at) AS last
FROM tumble(flights, at, 1h) GROUP BY hour, 2 HAVING min(bees) > 0 AND n > 1 ORDER BY quantile(bees, 0.5) DESC
--- more.jsonl
["hive/flights", {"at": "2025-06-01T09:50:00Z", "hive": "oak", "bees": 8}]
["hive/flights", {"at": "2025-06-01T09:55:00Z", "hive": "lime", "bees": 30}]
$ flowsim preview --fixture more.jsonl --state-from $ROOT/tests/golden/state/version-1-windows --drain --output table
hour                      hive  last                  mean  n
------------------------  ----  --------------------  ----  -
2025-06-01T09:00:00.000Z  lime  2025-06-01T09:55:00Z  20.0  2
2025-06-01T09:00:00.000Z  oak   2025-06-01T09:50:00Z   6.0  2
