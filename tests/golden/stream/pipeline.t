# A stream derivation between two SQLite ones, reading with a delay.
--- flow.yaml
collections:
  farm/raw:
    key: [/id]
    schema: &row {type: object, required: [id], properties: {id: {type: integer}, at: {}, boxes: {}}}
  farm/eggs:
    key: [/id]
    schema: *row
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: count, source: farm/raw, shuffle: any, lambda: 'SELECT $id, $at, $boxes * 6 AS eggs;'}
  farm/hourly:
    key: [/hour]
    schema: &hour {type: object, required: [hour], properties: {hour: {type: string}, eggs: {}}}
    derive:
      using: {stream: {query: hourly.sql}}
      transforms: [{name: eggs, source: farm/eggs, readDelay: 1m}]
  farm/dozens:
    key: [/hour]
    schema: *hour
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: pack, source: farm/hourly, shuffle: any, lambda: 'SELECT $hour, $eggs / 12 AS dozens;'}
tests:
  farm/tests/plain:
    - ingest:
        collection: farm/raw
        documents: [{id: 1, at: 10, boxes: 1}, {id: 2, at: 20, boxes: 3}]
    - verify: {collection: farm/dozens, documents: [{dozens: 2}]}
  farm/tests/timed:
    - ingest: {collection: farm/raw, documents: [{id: 1, at: 10, boxes: 2}]}
    - advance: 1m
    - ingest: {collection: farm/raw, documents: [{id: 2, at: 3600, boxes: 4}]}
    - advance: 59s
    - verify: {collection: farm/dozens, documents: []}
    - advance: 1s
    - verify: {collection: farm/dozens, documents: [{dozens: 1}]}
--- hourly.sql
SELECT window_start AS hour, sum(eggs) AS eggs FROM tumble(eggs, at, 1h) GROUP BY hour
--- late.yaml
import: [flow.yaml]
tests:
  farm/tests/late:
    - ingest: {collection: farm/raw, documents: [{id: 1, at: 3600, boxes: 2}]}
    - ingest: {collection: farm/raw, documents: [{id: 2, at: 10, boxes: 2}]}
    - verify: {collection: farm/dozens, documents: [{dozens: 1}]}
--- first.jsonl
["farm/raw", {"id": 1, "at": 10, "boxes": 1}]
--- second.jsonl
["farm/raw", {"id": 2, "at": 20, "boxes": 3}]
["farm/raw", {"id": 3, "at": 3700, "boxes": 2}]
$ flowsim test --chaos 50 --shards 3
ok    farm/tests/plain
ok    farm/tests/timed
2 passed, 0 failed
$ flowsim test --source late.yaml
ok    farm/tests/plain
ok    farm/tests/timed
FAIL  farm/tests/late, at late.yaml:6
      hourly.sql:1:1: error[late-row]: this row came after its window had closed, and was dropped
          SELECT window_start AS hour, sum(eggs) AS eggs FROM tumble(eggs, at, 1h) GROUP BY hour
          ^
        in farm/hourly, transform eggs, at 1970-01-01T00:01:00Z
        the document comes from late.yaml:5
        hint: give documents keys in the order of their times, or add an `advance` or `at` step if the test is about late rows
2 passed, 1 failed
[1]
$ flowsim preview --name farm/dozens --fixture first.jsonl --fixture second.jsonl --drain --output table
hour                      dozens
------------------------  ------
1970-01-01T00:00:00.000Z       2
1970-01-01T01:00:00.000Z       1
$ flowsim preview --name farm/dozens --fixture first.jsonl --advance 1m --state-dir saved
$ flowsim preview --name farm/dozens --fixture second.jsonl --drain --state-from saved --output table
hour                      dozens
------------------------  ------
1970-01-01T00:00:00.000Z       2
1970-01-01T01:00:00.000Z       1
$ flowsim query --source . --fixture first.jsonl --fixture second.jsonl \
>   'SELECT sum(dozens), (SELECT count() FROM "farm/eggs") AS batches FROM dozens'
{"sum(dozens)":3,"batches":3}
$ flowsim bundle
flow.yaml:16:15: error[not-publishable]: Flow cannot run a stream derivation
          using: {stream: {query: hourly.sql}}
                  ^
  hint: move farm/hourly to flow.sim.yaml
[1]
$ sed -i '1i -- A comment is no change.' hourly.sql
$ flowsim preview --name farm/hourly --drain --state-from saved --output table
hour                      eggs
------------------------  ----
1970-01-01T00:00:00.000Z     6
flowsim: note[state-not-run]: farm/dozens did not run: its saved state is kept, without this input
  hint: pass --all to keep every derivation in step
$ sed -i s/1h/2h/ hourly.sql
$ flowsim preview --name farm/hourly --drain --state-from saved
hourly.sql:2:1: error[query-changed]: the saved state was not left by this query
    SELECT window_start AS hour, sum(eggs) AS eggs FROM tumble(eggs, at, 2h) GROUP BY hour
    ^
  resuming farm/hourly from saved
  hint: restore the query, or start from a new folder
[1]
