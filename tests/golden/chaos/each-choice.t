# Chaos shrinks a failure to the one choice that matters: a commit, an interleaving, the order in
# which shards publish, a restart, or honouring priority.
--- flow.yaml
collections:
  gym/swipes:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}, door: {type: string}}}
  gym/doors:
    key: [/door]
    schema: &by_door
      type: object
      reduce: {strategy: merge}
      properties: {door: {type: string}, n: {type: integer, reduce: {strategy: sum}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: tally, source: gym/swipes, shuffle: {key: [/door]}, lambda: "SELECT $door, 1 AS n;"}]
  gym/messages:
    key: [/door]
    schema: *by_door
    derive:
      using: {sqlite: {}}
      transforms: [{name: count, source: gym/doors, shuffle: any, lambda: "SELECT $door, 1 AS n;"}]
  gym/last-door:
    key: [/all]
    schema: {type: object, properties: {all: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: last, source: gym/swipes, shuffle: {key: [/door]}, lambda: "SELECT 1 AS \"all\", $door;"}]
  gym/known:
    key: [/id]
    schema: &by_id {type: object, properties: {id: {type: integer}}}
    derive:
      using: &table {sqlite: {migrations: ["CREATE TABLE known (id INTEGER PRIMARY KEY);"]}}
      transforms:
        - &store {name: store, source: gym/swipes, shuffle: any, lambda: "INSERT INTO known VALUES ($id);"}
        - &look {name: look, source: gym/swipes, shuffle: any, lambda: "SELECT id FROM known WHERE id = $id;"}
  gym/urgent:
    key: [/id]
    schema: *by_id
    derive: {using: *table, transforms: [*store, {<<: *look, priority: 1}]}
  gym/changes:
    key: [/id]
    schema: *by_id
    derive:
      using: *table
      transforms:
        - {<<: *store, shuffle: {key: [/door]}, lambda: "SELECT $id, last_insert_rowid() AS before; INSERT INTO known VALUES ($id);"}
tests:
  t/commit:
    - ingest:
        collection: gym/swipes
        documents:
          - {id: 1, door: east}
          - {id: 2, door: east}
          - {id: 3, door: east}
    - verify: {collection: gym/messages, documents: [{door: east, n: 2}]}
  t/interleave:
    - ingest: {collection: gym/swipes, documents: [{id: 1, door: east}]}
    - verify: {collection: gym/known, documents: [{id: 1}]}
  t/priority:
    - ingest: {collection: gym/swipes, documents: [{id: 1, door: east}]}
    - verify: {collection: gym/urgent, documents: [{id: 1}]}
  t/publish:
    - ingest: {collection: gym/swipes, documents: [{id: 1, door: west}, {id: 2, door: east}]}
    - verify: {collection: gym/last-door, documents: [{door: east}]}
  t/restart:
    - ingest: {collection: gym/swipes, documents: [{id: 7, door: east}]}
    - ingest: {collection: gym/swipes, documents: [{id: 8, door: east}]}
    - verify: {collection: gym/changes, documents: [{id: 7}, {id: 8, before: 7}]}
$ flowsim test | tail -n 1
5 passed, 0 failed
$ flowsim test --chaos 50 | grep -E '^FAIL|^ +(fails|and) |passed'
FAIL  t/commit, at flow.yaml:53
      fails when gym/doors commits just before tally reads the document from flow.yaml:47 (document 2)
FAIL  t/interleave, at flow.yaml:56
      fails when gym/known's look reads the document from flow.yaml:55 before store reads the one from flow.yaml:55
FAIL  t/priority, at flow.yaml:59
      fails when transforms run by `priority`, as they do in production
FAIL  t/publish, at flow.yaml:62
      fails with 2 shards: each shard has its own state, and combines and publishes its own output
      and when shard 1 of gym/last-door publishes before shard 0
FAIL  t/restart, at flow.yaml:66
      fails when gym/changes restarts after a commit at 1970-01-01T00:00:00Z
0 passed, 5 failed
[1]
