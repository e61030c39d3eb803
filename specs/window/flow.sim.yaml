# Tests that move the clock. flowctl never reads this file.
tests:
  post/tests/a-parcel-leaves-after-exactly-a-day:
    - at: 2025-03-03T08:00:00Z
    - ingest: {collection: post/parcels, documents: [{parcel: p1, depot: north, kilos: 4}]}
    - advance: 23h59m59s
    - ingest: {collection: post/parcels, documents: [{parcel: p2, depot: north, kilos: 2}]}
    - advance: 1s
    - verifyState:
        collection: post/depot-load
        query: SELECT parcel FROM recent ORDER BY parcel;
        rows: [{parcel: p2}]
    - ingest: {collection: post/parcels, documents: [{parcel: p3, depot: north, kilos: 7}]}
    - verify:
        collection: post/depot-load
        documents:
          - {parcel: p1, parcels_24h: 1, kilos_24h: 4}
          - {parcel: p2, parcels_24h: 2, kilos_24h: 6}
          - {parcel: p3, parcels_24h: 2, kilos_24h: 9}
