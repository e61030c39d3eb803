# What Flow accepts though it looks wrong, and what a closed schema meets at run time.
--- flow.yaml
collections:
  mill/sacks:
    schema: &sack {type: object, properties: {id: {type: [integer, "null"]}}}
    key: [/id, /id]
  mill/sacks/closed:
    schema: {<<: *sack, additionalProperties: false}
    key: [/id]
  mill/idle:
    schema: *sack
    key: [/id]
    derive: {using: {typescript: {files: [idle/mod.ts], config: {}}}, transforms: []}
  mill/off:
    schema: *sack
    key: [/id]
    derive:
      using: {sqlite: {}}
      shards: {disable: true, flags: {indirect-specs: "true"}}
      transforms: [{name: a, source: mill/sacks, shuffle: {key: [/no]}, lambda: not SQL}]
materializations:
  mill/store:
    endpoint: {dekaf: {variant: any, config: {}, other: 1}}
    source: {capture: mill/scale}
    bindings:
      - {resource: {}, source: mill/sacks, fields: {recommended: 2, require: {id: {}}, groupBy: [id]}}
      - {resource: {}, source: mill/lost, disable: true}
$ flowsim validate --strict
0 errors, 0 warnings
$ echo '["mill/sacks/closed", {"id": 1}]' | flowsim query 'SELECT id FROM closed' --source . --fixture - 2>&1 | grep -o 'Flow adds.*'
Flow adds /_meta/uuid to every document before it validates it, so a closed schema must declare that under `properties`
[1]
