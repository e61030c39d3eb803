# A sliding window: for each parcel, what its depot has taken in over the last 24 hours.
collections:
  post/parcels:
    key: [/parcel]
    schema:
      type: object
      required: [parcel, depot, kilos]
      properties:
        parcel: {type: string}
        depot: {type: string}
        kilos: {type: integer, minimum: 1}

  post/depot-load:
    key: [/parcel]
    schema:
      type: object
      required: [parcel, depot, parcels_24h, kilos_24h]
      properties:
        parcel: {type: string}
        depot: {type: string}
        parcels_24h: {type: integer}
        kilos_24h: {type: integer}
    derive:
      using:
        sqlite:
          migrations: [tables.sql]
      transforms:
        - name: arrive
          source: post/parcels
          shuffle: {key: [/depot]}
          lambda: arrive.sql

        # The same parcels again, a day later, on the same shard.
        - name: expire
          source: post/parcels
          shuffle: {key: [/depot]}
          readDelay: 24h
          lambda: |
            DELETE FROM recent WHERE depot = $depot AND parcel = $parcel;

tests:
  post/tests/depots-count-apart:
    - ingest:
        collection: post/parcels
        documents:
          - {parcel: p1, depot: north, kilos: 4}
          - {parcel: p2, depot: south, kilos: 9}
          - {parcel: p3, depot: north, kilos: 2}
    - verify:
        collection: post/depot-load
        documents:
          - {parcel: p1, parcels_24h: 1, kilos_24h: 4}
          - {parcel: p2, parcels_24h: 1, kilos_24h: 9}
          - {parcel: p3, parcels_24h: 2, kilos_24h: 6}
