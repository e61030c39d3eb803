# Tests that move the clock. flowctl never reads this file.
tests:
  grid/tests/a-late-reading-counts-for-its-own-day:
    - at: 2025-03-04T00:00:00Z
    - ingest:
        collection: grid/readings
        documents:
          - {meter: barn, at: "2025-03-03T23:59:59Z", watt_hours: 200}
          - {meter: barn, at: "2025-03-04T00:00:00Z", watt_hours: 70}
    - advance: 48h
    - ingest:
        collection: grid/readings
        documents: [{meter: barn, at: "2025-03-03T12:00:00Z", watt_hours: 400}]
    - verify:
        collection: grid/daily-use
        documents:
          - {meter: barn, day: "2025-03-03", readings: 2, total: 600, peak: 400}
          - {meter: barn, day: "2025-03-04", readings: 1, total: 70, peak: 70}

  grid/tests/daily-use-is-a-batch-query:
    - fuzz: {runs: 30}
    - verifyQuery:
        query: SELECT meter, day, readings, total, peak FROM "grid/daily-use";
        equals: |
          SELECT meter, date(at), count(*), sum(watt_hours), max(watt_hours)
          FROM "grid/readings" GROUP BY 1, 2;

# A reading that was sent again would be counted twice.
assume:
  grid/readings: {keys: unique}
