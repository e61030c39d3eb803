tests:
  stock/tests/stock-in-transit-cannot-be-shipped-on:
    - seedState:
        collection: stock/moves
        key: [east]
        sql: INSERT INTO shelves VALUES ('east', 10);
    - ingest:
        collection: stock/requests
        documents: [{id: m1, origin: east, destination: west, units: 6}]
    - advance: 1h
    - ingest:
        collection: stock/requests
        documents: [{id: m2, origin: west, destination: south, units: 5}]
    - advance: 1h
    - ingest:
        collection: stock/requests
        documents: [{id: m3, origin: west, destination: south, units: 5}]
    - verify:
        collection: stock/moves
        documents: [{id: m1, status: shipped}, {id: m2, status: short}, {id: m3, status: shipped}]
    - advance: 2h
    - verifyState:
        collection: stock/moves
        query: SELECT warehouse, units FROM shelves ORDER BY warehouse;
        rows:
          - {warehouse: east, units: 4}
          - {warehouse: south, units: 5}
          - {warehouse: west, units: 1}

  stock/tests/every-request-is-decided:
    - fuzz: {runs: 30}
    - verifyQuery:
        query: SELECT id, origin, destination, units FROM "stock/moves";
        equals: SELECT id, origin, destination, units FROM "stock/requests";
    # No warehouse has shipped more than it was delivered or sent.
    - verifyQuery:
        query: |
          SELECT warehouse, sum(units) AS units FROM (
            SELECT warehouse, units FROM "stock/deliveries"
            UNION ALL SELECT destination, units FROM "stock/moves" WHERE status = 'shipped'
            UNION ALL SELECT origin, -units FROM "stock/moves" WHERE status = 'shipped'
          ) GROUP BY 1 HAVING sum(units) < 0;
        rows: []

# A delivery that was sent again would be shelved twice.
assume:
  stock/deliveries: {keys: unique}
  stock/requests: {keys: unique}
