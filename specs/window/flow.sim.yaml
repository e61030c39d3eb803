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

  post/tests/the-load-is-a-batch-query:
    - fuzz: {runs: 30}
    - verifyQuery:
        query: SELECT parcel, parcels_24h, kilos_24h FROM "post/depot-load";
        equals: |
          SELECT this.parcel, count(*), sum(other.kilos)
          FROM "post/parcels" AS this JOIN "post/parcels" AS other USING (depot)
          WHERE other.flow_published_at <= this.flow_published_at
            AND unixepoch(other.flow_published_at) > unixepoch(this.flow_published_at, '-1 day')
          GROUP BY 1;

# A parcel is taken in once.
assume:
  post/parcels: {keys: unique}
