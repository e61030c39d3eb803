# However many shards chaos picks, random() gives what it gave in the plain run.
--- flow.yaml
collections:
  fair/draws:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: draw, source: fair/tickets, shuffle: {key: [/id]}, lambda: "SELECT $id, random() AS luck;"}]
tests:
  fair/lucky:
    - ingest: {collection: fair/tickets, documents: [{id: 1}, {id: 2}, {id: 3}, {id: 4}]}
    - verify: {collection: fair/draws, documents: []}
$ flowsim test --update &>/dev/null; grep -o luck: flow.yaml | wc -l
4
$ flowsim test --chaos 50 | tail -n 1
1 passed, 0 failed
$ flowsim test --shards 8 | tail -n 1
0 passed, 1 failed
[1]
