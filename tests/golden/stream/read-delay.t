# A delayed read is not late for the window of its publication. A cast publishes a boolean.
--- flow.yaml
collections:
  pier/busy:
    key: [/from]
    schema: {type: object, required: [from], properties: {from: {type: string}, busy: {type: boolean}}}
    derive:
      using:
        stream:
          query: SELECT window_start AS "from", CAST(count() > 1 AS bool) AS busy FROM tumble(boats, 1m) GROUP BY 1
      transforms: [{name: boats, source: pier/boats, readDelay: 5m}]
--- f.jsonl
["pier/boats", {}]
{"advance": "59s"}
["pier/boats", {}]
{"advance": "1s"}
["pier/boats", {}]
$ flowsim preview --fixture f.jsonl --advance 1h --trace --output table
1970-01-01T00:05:00Z  shard 0  boats  f.jsonl:1  changed 0  emitted 0
1970-01-01T00:05:59Z  shard 0  boats  f.jsonl:3  changed 0  emitted 0
1970-01-01T00:06:00Z  shard 0  boats  f.jsonl:5  changed 0  emitted 1
1970-01-01T00:07:00Z  shard 0  boats  windows    changed 0  emitted 1
from                      busy
------------------------  -----
1970-01-01T00:00:00.000Z  true
1970-01-01T00:01:00.000Z  false
$ flowsim preview --fixture f.jsonl --drain --stats 2>&1 >/dev/null | awk '/boats/ {print $3, "reads,", $4, "outputs"}'
3 reads, 2 outputs
