# On several shards verifyState sees their union, and a keyed seed lands on its key's shard. Rows
# that every shard would have keep a test on one shard, and the report says so.
--- flow.yaml
collections:
  gym/swipes:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}, door: {type: string}}}
  gym/visits:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE doors (door TEXT PRIMARY KEY, n INTEGER);"]}}
      transforms:
        - name: count
          source: gym/swipes
          shuffle: {key: [/door]}
          lambda: INSERT INTO doors VALUES ($door, 1) ON CONFLICT DO UPDATE SET n = n + 1;
--- flow.sim.yaml
tests:
  t/keyed:
    - seedState: {collection: gym/visits, key: [west], sql: "INSERT INTO doors VALUES ('west', 10)"}
    - &swipes
      ingest: {collection: gym/swipes, documents: [{id: 1, door: west}, {id: 2, door: east}, {id: 3, door: roof}]}
    - &state
      verifyState: {collection: gym/visits, query: SELECT * FROM doors, rows: [{door: west, n: 11}, {door: east}, {door: roof}]}
  t/keyless:
    - seedState: {collection: gym/visits, sql: "INSERT INTO doors VALUES ('west', 10)"}
    - *swipes
    - *state
  t/wrong-key:
    - seedState: {collection: gym/visits, key: [east], sql: "INSERT INTO doors VALUES ('west', 10)"}
    - *swipes
    - *state
$ flowsim test | tail -n 1
3 passed, 0 failed
$ flowsim test --shards 16 | grep -E '^(ok|FAIL)|one shard'
ok    t/keyed
ok    t/keyless
      ran on one shard, since a seedState without a key puts its rows on every shard of gym/visits
FAIL  t/wrong-key, at flow.sim.yaml:7
[1]
$ flowsim test t/key --chaos 50
ok    t/keyed
ok    t/keyless
      ran on one shard, since a seedState without a key puts its rows on every shard of gym/visits
2 passed, 0 failed
