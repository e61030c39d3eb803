# flowctl's flags. State and pending reads outlive a restart, and input past the last budget never runs.
$ cp $ROOT/tests/golden/preview/tally.yaml flow.yaml
--- f.jsonl
["bake/sales", {"id": "a", "n": 1}]
{"commit": true}
["bake/sales", {"id": "b", "n": 2}]
{"commit": true}
["bake/sales", {"id": "c", "n": 3}]
$ flowsim preview --fixture f.jsonl --sessions 1,1 --dump-state
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"a","n":1}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"b","n":2}
{"row":{"id":"a","n":1,"seq":1},"shard":0,"state":"bake/tally","table":"sales"}
{"row":{"id":"b","n":2,"seq":2},"shard":0,"state":"bake/tally","table":"sales"}
$ flowsim preview --fixture f.jsonl --sessions 1,-1 --output-state
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"a","n":1}
["connectorState",{}]
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"b","n":2}
["connectorState",{}]
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"c","n":3}
["connectorState",{}]
["connectorState",{"updated":{}}]
$ flowsim preview --fixture f.jsonl --delay 1s --network host --initial-state '{}' --output-apply --output table
id  n
--  -
a   1
b   2
c   3
$ flowsim preview --fixture f.jsonl --sessions 1,x
flowsim: error[usage]: --sessions: `1,x` is not a list of numbers, such as 2,1,-1
  hint: see `flowsim preview --help`
[2]
$ cp $ROOT/tests/golden/preview/oven.yaml flow.yaml
--- f.jsonl
["bake/loaves", {"id": "rye"}]
{"commit": true}
{"advance": "1h"}
$ flowsim preview --fixture f.jsonl --sessions 1,-1 --output table
id   now                  went
\---  -------------------  ----
rye  1970-01-01 00:00:00  in
rye  1970-01-01 01:00:00  out
