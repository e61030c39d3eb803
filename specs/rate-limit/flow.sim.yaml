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

  api/tests/a-call-is-allowed-unless-three-were-in-the-last-minute:
    - fuzz: {runs: 50}
    - verifyQuery:
        query: SELECT call, allowed FROM "api/verdicts";
        equals: |
          SELECT this.call, (
            SELECT count(*) < 3
            FROM "api/calls" AS other JOIN "api/verdicts" AS verdict USING (call)
            WHERE verdict.allowed AND other.client = this.client
              AND other.flow_published_at < this.flow_published_at
              AND unixepoch(other.flow_published_at) > unixepoch(this.flow_published_at) - 60)
          FROM "api/calls" AS this;

# Each call has a number of its own.
assume:
  api/calls: {keys: unique}
