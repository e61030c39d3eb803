# Tests that move the clock. flowctl never reads this file.
tests:
  library/tests/a-reminder-comes-after-exactly-two-weeks:
    - at: 2025-03-03T10:00:00Z
    - ingest:
        collection: library/desk
        documents: [{loan: 1, event: lent, reader: r1, book: Tide Tables}]
    - advance: 335h59m59s
    - verify: {collection: library/reminders, documents: []}
    - advance: 1s
    - verify:
        collection: library/reminders
        documents: [{loan: 1, book: Tide Tables, sent_at: "2025-03-17T10:00:00.000Z"}]

  library/tests/a-returned-book-is-forgotten:
    - ingest:
        collection: library/desk
        documents:
          - {loan: 1, event: lent, reader: r1, book: Tide Tables}
          - {loan: 2, event: lent, reader: r1, book: Knots}
    - advance: 100h
    - ingest: {collection: library/desk, documents: [{loan: 1, event: returned, reader: r1}]}
    - advance: 336h
    - verify: {collection: library/reminders, documents: [{loan: 2, books_out: 1}]}
    - verifyState:
        collection: library/reminders
        query: SELECT loans.key AS loan FROM state, json_each(state.value) AS loans;
        rows: [{loan: "2"}]

  library/tests/a-book-that-never-comes-back-has-a-reminder:
    - fuzz: {runs: 10}
    - advance: 336h
    - verifyQuery:
        query: |
          SELECT loan, reader FROM "library/reminders"
          WHERE loan NOT IN (SELECT loan FROM "library/desk" WHERE event = 'returned');
        equals: |
          SELECT loan, min(reader) FROM "library/desk" GROUP BY loan HAVING max(event) = 'lent';
