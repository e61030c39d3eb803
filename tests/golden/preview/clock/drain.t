# Draining follows delayed reads that others cause. A loop without end meets the depth limit,
# which an explicit move resets.
--- flow.yaml
collections:
  t/tick:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: start
          source: t/in
          shuffle: {key: [/id]}
          lambda: SELECT $id, CURRENT_TIMESTAMP AS now;
        - name: again
          source: t/tick
          shuffle: {key: [/id]}
          readDelay: 1m
          lambda: SELECT $id, CURRENT_TIMESTAMP AS now;
--- f.jsonl
["t/in", {"id": "x"}]
$ flowsim preview --fixture f.jsonl --drain --max-depth 3
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"x","now":"1970-01-01 00:00:00"}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"x","now":"1970-01-01 00:01:00"}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"x","now":"1970-01-01 00:02:00"}
flow.yaml:16:19: error[depth-limit]: this document is over the limit of 3 hops from an input
              lambda: SELECT $id, CURRENT_TIMESTAMP AS now;
                      ^
  in statement 1 of the lambda
  in t/tick, transform again, at 1970-01-01T00:03:00Z
  the document comes from f.jsonl:1
  hint: make the loop end, with a WHERE or a partition selector, or raise --max-depth
[1]
$ flowsim preview --fixture f.jsonl --advance 4m --max-depth 3 --output table
id  now
--  -------------------
x   1970-01-01 00:00:00
x   1970-01-01 00:01:00
x   1970-01-01 00:02:00
x   1970-01-01 00:03:00
x   1970-01-01 00:04:00
flowsim: note[pending-reads]: 1 delayed read still pending; the next is due at 1970-01-01T00:05:00Z
  hint: run them with --advance, --until or --drain
