tests:
  api/tests/a-slot-comes-back-after-a-minute:
    - ingest: {collection: api/calls, documents: [{call: 1, client: cron}]}
    - advance: 30s
    - ingest:
        collection: api/calls
        documents:
          - {call: 2, client: cron}
          - {call: 3, client: cron}
          - {call: 4, client: cron}
          - {call: 5, client: web}
    - advance: 30s
    - ingest:
        collection: api/calls
        documents: [{call: 6, client: cron}, {call: 7, client: cron}]
    - verify:
        collection: {name: api/verdicts, partitions: {include: {allowed: [false]}}}
        documents: [{call: 4}, {call: 7}]
    - advance: 1m
    - verifyState: {collection: api/verdicts, query: SELECT * FROM slots, rows: []}
