# An error names the statement, transform, time and line of input. Earlier commits have printed.
$ cp $ROOT/tests/golden/preview/tally.yaml flow.yaml
--- f.jsonl
{"at": "2025-05-01"}
["bake/sales", {"id": "rye", "n": 1}]
{"advance": "5m"}
["bake/sales", {"id": "bun", "n": 2}]
["bake/sales", {"id": "bun", "n": -1}]
$ flowsim preview --fixture f.jsonl
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":1}
flow.yaml:19:19: error[sql-error]: CHECK constraint failed: n > 0
              lambda: INSERT INTO sales (id, n) VALUES ($id, $n); SELECT $id, $n;
                      ^
  in statement 1 of the lambda
  in bake/tally, transform add, at 2025-05-01T00:05:00Z
  the document comes from f.jsonl:5
[1]
--- f.jsonl
["bake/sales", {"id": "rye", "n": 1.5}]
$ flowsim preview --fixture f.jsonl
flow.yaml:19:63: error[schema-violation]: /n is 1.5, but must be an integer
              lambda: INSERT INTO sales (id, n) VALUES ($id, $n); SELECT $id, $n;
                                                                  ^
  schema: flow.yaml:9
  in statement 2 of the lambda
  in bake/tally, transform add, at 1970-01-01T00:00:00Z
  the document comes from f.jsonl:1
  hint: change the value, or the schema if the value is right
[1]
--- flow.yaml
collections:
  t/forever:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: spin
          source: t/in
          shuffle: {key: [/id]}
          lambda: WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT max(n) AS id FROM r;
--- f.jsonl
["t/in", {"id": "x"}]
$ flowsim preview --fixture f.jsonl --max-steps 5000
flow.yaml:11:19: error[step-limit]: this SQL ran past the limit of 5000 steps
              lambda: WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT max(n) AS id FROM r;
                      ^
  in statement 1 of the lambda
  in t/forever, transform spin, at 1970-01-01T00:00:00Z
  the document comes from f.jsonl:1
  hint: look for a recursion that never ends, or raise --max-steps
[1]
$ cp $ROOT/tests/golden/preview/oven.yaml flow.yaml
$ seq -f '{"id": "%g"}' 100000 | flowsim preview --input bake/loaves=- --max-memory 1MiB 2>&1 > /dev/null | grep -o "error.*"
error[memory-limit]: state, pending reads and open transactions outgrew the limit of 1MiB
[1]
