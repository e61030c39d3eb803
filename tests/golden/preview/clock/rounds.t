# In each round the derivations take, in name order, what was queued before it began.
# So t/a, though first by name, reads a round behind t/b, and t/b reads itself a round later.
--- flow.yaml
collections:
  t/a:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}, n: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: copy
          source: t/b
          shuffle: {key: [/id]}
          lambda: SELECT $id, $n;
  t/b:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}, n: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: start
          source: t/input
          shuffle: {key: [/id]}
          lambda: SELECT $id, $n;
        - name: again
          source: t/b
          shuffle: {key: [/id]}
          lambda: SELECT $id, $n - 1 AS n WHERE $n > 1;
--- f.jsonl
["t/input", {"id": "x", "n": 2}]
$ flowsim preview --fixture f.jsonl --all
["t/b",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"x","n":2}]
{"commit":true}
["t/a",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"x","n":2}]
{"commit":true}
["t/b",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"x","n":1}]
{"commit":true}
["t/a",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"x","n":1}]
{"commit":true}
$ flowsim preview --fixture f.jsonl --name t/a --trace > /dev/null
1970-01-01T00:00:00Z  shard 0  t/b start  f.jsonl:1  changed 0  emitted 1
1970-01-01T00:00:00Z  shard 0  t/a copy   f.jsonl:1  changed 0  emitted 1
1970-01-01T00:00:00Z  shard 0  t/b again  f.jsonl:1  changed 0  emitted 1
1970-01-01T00:00:00Z  shard 0  t/a copy   f.jsonl:1  changed 0  emitted 1
1970-01-01T00:00:00Z  shard 0  t/b again  f.jsonl:1  changed 0  emitted 0
