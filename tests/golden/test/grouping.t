# A verify groups documents as Flow's does, and warns when the grouping matters.
--- flow.yaml
collections:
  gym/sets:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}, reps: {type: integer}}}
  gym/streaks:
    key: [/who]
    schema:
      type: object
      reduce: {strategy: merge}
      properties:
        who: {type: string}
        hall: {type: string}
        km: {type: number, reduce: {strategy: sum}}
        reps: {type: integer, if: {const: 0}, then: {reduce: {strategy: lastWriteWins}}, else: {reduce: {strategy: sum}}}
    projections: {hall: {location: /hall, partition: true}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: add, source: gym/sets, shuffle: any, lambda: "SELECT 'kim' AS who, $reps;"}]
tests:
  gym/tests/one-transaction:
    - ingest: {collection: gym/sets, documents: [{id: 1, reps: 7}, {id: 2, reps: 0}, {id: 3, reps: 2}]}
    - verify: {collection: gym/streaks, documents: [{reps: 9}]}
    - verify: {collection: gym/streaks, documents: [{reps: 9}]}
  gym/tests/only-a-middle-grouping-differs:
    - ingest: {collection: gym/streaks, documents: [{who: kim, reps: 0}, {who: kim, reps: 4}]}
    - ingest: {collection: gym/streaks, documents: [{who: kim, reps: 0}, {who: kim, reps: 1}]}
    - verify: {collection: gym/streaks, documents: [{reps: 1}]}
  gym/tests/steady:
    - ingest: {collection: gym/streaks, documents: [{who: al, hall: a, km: 0.1}, {who: al, hall: a, km: 0.2}]}
    - verify: {collection: {name: gym/streaks, partitions: {include: {hall: [b]}}}, documents: []}
    - ingest: {collection: gym/streaks, documents: [{who: al, hall: a, km: 0.3}, {who: bo, hall: b, km: 2}]}
    - verify: {collection: {name: gym/streaks, partitions: {include: {hall: [b]}}}, documents: [{km: 2}]}
    - verify: {collection: {name: gym/streaks, partitions: {include: {hall: [a]}}}, documents: [{km: 0.6}]}
    - verify: {collection: {name: gym/streaks, partitions: {include: {hall: []}}}, documents: [{km: 0.6}, {km: 2}]}
$ flowsim test
ok    gym/tests/one-transaction
ok    gym/tests/only-a-middle-grouping-differs
ok    gym/tests/steady
flow.yaml:22:7: warning[reduction-not-associative]: /reps is 9 here, but 2 if the same documents are grouped otherwise
        - verify: {collection: gym/streaks, documents: [{reps: 9}]}
          ^
  in gym/streaks, key ["kim"]
  hint: in production the grouping depends on timing: keep to one strategy there, and start a count again by changing the key or by adding its negative
flow.yaml:27:7: warning[reduction-not-associative]: /reps is 1 here, but 5 if the same documents are grouped otherwise
        - verify: {collection: gym/streaks, documents: [{reps: 1}]}
          ^
  in gym/streaks, key ["kim"]
  hint: in production the grouping depends on timing: keep to one strategy there, and start a count again by changing the key or by adding its negative
3 passed, 0 failed
