# The forms of output.
$ cp $ROOT/tests/golden/preview/tally.yaml flow.yaml
--- f.jsonl
["bake/sales", {"id": "rye", "n": 1}]
["bake/sales", {"id": "éclair", "n": 2}]
{"commit": true}
{"commit": true}
["bake/sales", {"id": "rye", "n": 4}]
$ flowsim preview --fixture f.jsonl
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":1}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"éclair","n":2}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":4}
$ flowsim preview --fixture f.jsonl --output pairs
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":1}]
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"éclair","n":2}]
{"commit":true}
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":4}]
{"commit":true}
$ flowsim preview --fixture f.jsonl --output table
id      n
------  -
rye     1
éclair  2
rye     4
$ flowsim preview --fixture f.jsonl --reduced
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":5}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"éclair","n":2}
$ flowsim preview --fixture f.jsonl --reduced --output pairs
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":5}]
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"éclair","n":2}]
{"commit":true}
$ flowsim preview --fixture f.jsonl --dump-state | tail -n 4
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":4}
{"row":{"id":"rye","n":1,"seq":1},"shard":0,"state":"bake/tally","table":"sales"}
{"row":{"id":"éclair","n":2,"seq":2},"shard":0,"state":"bake/tally","table":"sales"}
{"row":{"id":"rye","n":4,"seq":3},"shard":0,"state":"bake/tally","table":"sales"}
$ flowsim preview --fixture f.jsonl --trace > /dev/null
1970-01-01T00:00:00Z  shard 0  add  f.jsonl:1  changed 1  emitted 1
1970-01-01T00:00:00Z  shard 0  add  f.jsonl:2  changed 1  emitted 1
1970-01-01T00:00:00Z  shard 0  add  f.jsonl:5  changed 1  emitted 1
$ flowsim preview --fixture f.jsonl --output csv
flowsim: error[usage]: --output: `csv` is not one of jsonl, pairs, table
  hint: see `flowsim preview --help`
[2]
