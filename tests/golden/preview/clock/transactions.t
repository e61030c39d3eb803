# Output is combined within a transaction, and a move of the clock ends one, even by nothing.
# As in Flow, the first document of a key stays apart from the rest.
$ cp $ROOT/tests/golden/preview/tally.yaml flow.yaml
--- f.jsonl
["bake/sales", {"id": "rye", "n": 1}]
["bake/sales", {"id": "rye", "n": 2}]
["bake/sales", {"id": "bun", "n": 5}]
["bake/sales", {"id": "rye", "n": 4}]
{"advance": "0s"}
["bake/sales", {"id": "rye", "n": 8}]
["bake/sales", {"id": "rye", "n": 16}]
$ flowsim preview --fixture f.jsonl --output pairs
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"bun","n":5}]
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":1}]
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":6}]
{"commit":true}
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":8}]
["bake/tally",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":16}]
{"commit":true}
