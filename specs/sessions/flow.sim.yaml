collections:
  library/visits:
    key: [/reader, /began]
    schema:
      type: object
      required: [reader, began, ended, searches]
      properties:
        reader: {type: string}
        began: {type: string, format: date-time}
        ended: {type: string, format: date-time}
        searches: {type: integer}
    derive:
      using: {stream: {query: visits.sql}}
      # The query reads the stream by its transform's name.
      transforms: [{name: searches, source: library/searches}]

tests:
  library/tests/a-pause-ends-a-visit:
    - at: 2025-03-03T09:00:00Z
    - ingest:
        collection: library/searches
        documents:
          - {search: 1, reader: r1, at: "2025-03-03T08:00:00Z"}
          - {search: 2, reader: r1, at: "2025-03-03T08:10:00Z"}
    # In a timed test, a verify closes no window.
    - verify: {collection: library/visits, documents: []}
    - ingest:
        collection: library/searches
        documents: [{search: 3, reader: r1, at: "2025-03-03T08:26:00Z"}]
    - verify:
        collection: library/visits
        documents: [{began: "2025-03-03T08:00:00.000Z", ended: "2025-03-03T08:20:00.000Z", searches: 2}]
    # No search follows the third, so it takes the timeout to close its visit.
    - advance: 1h
    - verify:
        collection: library/visits
        documents: [{searches: 2}, {began: "2025-03-03T08:26:00.000Z", searches: 1}]

  # Without `at` or `advance`, a verify first closes every open window.
  library/tests/a-straggler-joins-two-visits:
    - ingest:
        collection: library/searches
        documents:
          - {search: 1, reader: r1, at: "2025-03-03T08:00:00Z"}
          - {search: 2, reader: r1, at: "2025-03-03T08:12:00Z"}
    - ingest:
        collection: library/searches
        documents: [{search: 3, reader: r1, at: "2025-03-03T08:08:00Z"}]
    - verify:
        collection: library/visits
        documents: [{began: "2025-03-03T08:00:00.000Z", ended: "2025-03-03T08:22:00.000Z", searches: 3}]

  # A search that comes too late is dropped, so a visit may count fewer than a batch query does.
  library/tests/a-visit-counts-only-its-own-searches:
    - fuzz: {runs: 30}
    - advance: 1h
    - verifyQuery:
        query: SELECT reader, began, searches FROM "library/visits";
        equals: |
          SELECT reader, began, min(searches, count(*))
          FROM "library/visits" JOIN "library/searches" USING (reader)
          WHERE julianday(at) >= julianday(began) AND julianday(at) < julianday(ended)
          GROUP BY 1, 2;

# A search that was sent again would be counted twice.
assume:
  library/searches: {keys: unique}
