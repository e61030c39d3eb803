# flowctl's spellings. Its local runner has two shards, which shows a count under `shuffle: any`.
--- flow.yaml
collections:
  gate/passes: {key: [/id], schema: &id {type: object, required: [id], properties: {id: {type: integer}}}}
  gate/numbered:
    key: [/id]
    schema: *id
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE passed (id INTEGER);"]}}
      transforms:
        - name: number
          source: gate/passes
          shuffle: any
          lambda: INSERT INTO passed VALUES ($id); SELECT 0 AS id, count(*) AS total FROM passed;
tests:
  gate/tests/total:
    - ingest: {collection: gate/passes, documents: passes.json}
    - verify: {collection: gate/numbered, documents: [{total: 20}]}
$ echo "[$(seq -s, -f '{"id": %g}' 20)]" > passes.json
$ flowsim raw test --source flow.yaml --network host --log-json | tail -n 1
0 passed, 1 failed
[1]
$ flowsim --profile work raw --profile=work test --splits 1
ok    gate/tests/total
1 passed, 0 failed
$ flowsim catalog test --default-data-plane ops/local --profile work
ok    gate/tests/total
1 passed, 0 failed
$ flowsim raw bundle | cmp - <(flowsim bundle)
$ flowsim test --splits 2 --shards 3
flowsim: error[usage]: --splits is another name for --shards
  hint: give one of them
[2]
$ flowsim test --profile
flowsim: error[usage]: --profile: 1 required NAME missing
  hint: see `flowsim test --help`
[2]
