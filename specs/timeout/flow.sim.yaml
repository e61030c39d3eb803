# Tests that move the clock. flowctl never reads this file.
tests:
  farm/tests/each-ping-starts-the-wait-again:
    - ingest: {collection: farm/pings, documents: [{pump: well, ping: 1}]}
    - advance: 10m
    - ingest: {collection: farm/pings, documents: [{pump: well, ping: 2}]}
    - advance: 14m59s
    - verify: {collection: farm/silences, documents: []}
    - advance: 1s
    - verify: {collection: farm/silences, documents: [{pump: well, ping: 2}]}
    - verifyState: {collection: farm/silences, query: SELECT * FROM last_heard, rows: []}

  farm/tests/a-silence-is-a-ping-that-none-follows-in-time:
    - fuzz: {runs: 30}
    - advance: 15m
    - verifyQuery:
        query: SELECT pump, ping FROM "farm/silences";
        equals: |
          SELECT pump, ping FROM "farm/pings" AS this
          WHERE NOT EXISTS (
            SELECT 1 FROM "farm/pings" AS next
            WHERE next.pump = this.pump AND next.flow_published_at > this.flow_published_at
              AND unixepoch(next.flow_published_at) < unixepoch(this.flow_published_at, '+15 minutes'));

# Each ping has a number of its own.
assume:
  farm/pings: {keys: unique}
