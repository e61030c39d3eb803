# --commit-every counts from the last commit of any kind.
$ cp $ROOT/tests/golden/preview/tally.yaml flow.yaml
--- f.jsonl
["bake/sales", {"id": "a", "n": 1}]
{"commit": true}
["bake/sales", {"id": "b", "n": 1}]
["bake/sales", {"id": "c", "n": 1}]
["bake/sales", {"id": "d", "n": 1}]
$ flowsim preview --fixture f.jsonl --commit-every 2 --output pairs
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"a","n":1}]
{"commit":true}
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"b","n":1}]
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"c","n":1}]
{"commit":true}
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"d","n":1}]
{"commit":true}
$ flowsim preview --fixture f.jsonl --commit-every 0
flowsim: error[usage]: --commit-every: `0` is not a whole number from 1 up
  hint: see `flowsim preview --help`
[2]
