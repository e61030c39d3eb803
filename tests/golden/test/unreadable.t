# Documents that satisfy the write schema, and still stop a task in Flow.
--- flow.yaml
collections:
  pool/swims: {key: [/id], schema: {type: object, properties: {id: {type: integer}, metres: {type: number}}}}
  pool/gates: {key: [/id], schema: {type: object, properties: {id: {type: integer}}, additionalProperties: false}}
  pool/cards:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}, mail: {format: email, redact: {strategy: sha256}}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: issue, source: pool/swims, shuffle: any, lambda: "SELECT $id, 'a@example.com' AS mail WHERE $id = 9;"}]
  pool/laps:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}, laps: {type: integer}}}
    projections: {laps: {location: /laps, partition: true}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: swim, source: pool/swims, shuffle: any, lambda: "SELECT $id, $metres / 25 AS laps;"}
        - {name: gate, source: pool/gates, shuffle: any, lambda: "SELECT $id;"}
        - {name: card, source: pool/cards, shuffle: any, lambda: "SELECT $id;"}
tests:
  pool/tests/closed-source: [ingest: {collection: pool/gates, documents: [{id: 1}]}]
  pool/tests/float-partition: [ingest: {collection: pool/swims, documents: [{id: 1, metres: 50.0}]}]
  pool/tests/integer-partition: [ingest: {collection: pool/swims, documents: [{id: 1, metres: 50}]}]
  pool/tests/redacted: [ingest: {collection: pool/swims, documents: [{id: 9}]}]
$ flowsim test
FAIL  pool/tests/closed-source, at flow.yaml:21
      flow.yaml:3:36: error[schema-violation]: /_meta is {"uuid":"13814000-1dd2-11b2-8000-071353030311"}, but the schema allows nothing there
            pool/gates: {key: [/id], schema: {type: object, properties: {id: {type: integer}}, additionalProperties: false}}
                                             ^
        schema: flow.yaml:3
        reading pool/gates, at 1970-01-01T00:00:00Z
        the document comes from flow.yaml:21
        hint: Flow adds /_meta/uuid to every document before it validates it, so a closed schema must declare that under `properties`
FAIL  pool/tests/float-partition, at flow.yaml:22
      flow.yaml:22:1: error[bad-partition]: the partition `laps` of pool/laps is the float 2.0, which cannot name a journal
        declared at flow.yaml:13
        the document comes from flow.yaml:22
        hint: write an integer; in SQL, use CAST(… AS INTEGER)
ok    pool/tests/integer-partition
FAIL  pool/tests/redacted, at flow.yaml:24
      flow.yaml:6:13: error[schema-violation]: /mail is "sha256:08168cd80dfd534ab0f10af10f1303fe00af2d43ab5c1432360d137f8197e17a", but must have the format `email`, such as sales@example.com
              schema: {type: object, properties: {id: {type: integer}, mail: {format: email, redact: {strategy: sha256}}}}
                      ^
        schema: flow.yaml:6
        reading pool/cards, at 1970-01-01T00:00:00Z
        the document comes from flow.yaml:24
        hint: change the value, or the schema if the value is right
flow.yaml:21:3: note[checks-nothing]: pool/tests/closed-source verifies nothing, so only an error can fail it
      pool/tests/closed-source: [ingest: {collection: pool/gates, documents: [{id: 1}]}]
      ^
  hint: add a `verify`
flow.yaml:22:3: note[checks-nothing]: pool/tests/float-partition verifies nothing, so only an error can fail it
      pool/tests/float-partition: [ingest: {collection: pool/swims, documents: [{id: 1, metres: 50.0}]}]
      ^
  hint: add a `verify`
flow.yaml:23:3: note[checks-nothing]: pool/tests/integer-partition verifies nothing, so only an error can fail it
      pool/tests/integer-partition: [ingest: {collection: pool/swims, documents: [{id: 1, metres: 50}]}]
      ^
  hint: add a `verify`
flow.yaml:24:3: note[checks-nothing]: pool/tests/redacted verifies nothing, so only an error can fail it
      pool/tests/redacted: [ingest: {collection: pool/swims, documents: [{id: 9}]}]
      ^
  hint: add a `verify`
1 passed, 3 failed
[1]
