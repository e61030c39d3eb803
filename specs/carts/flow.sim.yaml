# Tests that move the clock. flowctl never reads this file.
tests:
  store/tests/each-edit-starts-the-half-hour-again:
    - at: 2025-03-03T10:00:00Z
    - ingest: {collection: store/edits, documents: [{edit: 1, cart: c1, action: add, cents: 450}]}
    - advance: 20m
    - ingest: {collection: store/edits, documents: [{edit: 2, cart: c1, action: add, cents: 300}]}
    - advance: 29m59s
    - verify: {collection: store/abandoned, documents: []}
    - advance: 1s
    - verify:
        collection: store/abandoned
        documents: [{cart: c1, last_edit: 2, cents: 750, noticed_at: "2025-03-03T10:50:00+00:00"}]

  store/tests/a-paid-cart-is-not-abandoned:
    - ingest:
        collection: store/edits
        documents:
          - {edit: 1, cart: c1, action: add, cents: 450}
          - {edit: 2, cart: c2, action: add, cents: 900}
    - advance: 5m
    - ingest: {collection: store/edits, documents: [{edit: 3, cart: c1, action: pay}]}
    - advance: 30m
    - verify: {collection: store/abandoned, documents: [{cart: c2, cents: 900}]}
    - verifyState:
        collection: store/abandoned
        query: SELECT carts.key AS cart FROM state, json_each(state.value) AS carts;
        rows: []

  store/tests/all-of-an-unpaid-cart-is-abandoned:
    - fuzz: {runs: 10}
    - advance: 30m
    - verifyQuery:
        query: |
          SELECT cart, total(cents) FROM "store/abandoned"
          WHERE cart NOT IN (SELECT cart FROM "store/edits" WHERE action = 'pay') GROUP BY cart;
        equals: SELECT cart, total(cents) FROM "store/edits" GROUP BY cart HAVING max(action) = 'add';

# An edit that was sent again would be counted twice.
assume:
  store/edits: {keys: unique}
