# A derivation that reads its own output. A request to move stock is decided on the shard of the
# warehouse that would send it. The shard of the warehouse that receives it then reads that
# decision, two hours later, when the van arrives.
collections:
  stock/deliveries:
    key: [/id]
    schema:
      type: object
      required: [id, warehouse, units]
      properties:
        id: {type: string}
        warehouse: {type: string}
        units: {type: integer, minimum: 1}

  stock/requests:
    key: [/id]
    schema: &request
      type: object
      required: [id, origin, destination, units]
      properties:
        id: {type: string}
        origin: {type: string}
        destination: {type: string}
        units: {type: integer, minimum: 1}

  stock/moves:
    key: [/id]
    schema:
      allOf: [*request]
      required: [status]
      properties:
        status: {enum: [shipped, short]}
    projections:
      status: {location: /status, partition: true}
    derive:
      using:
        sqlite:
          migrations:
            - |
              CREATE TABLE shelves (
                warehouse TEXT PRIMARY KEY,
                units     INTEGER NOT NULL CHECK (units >= 0)
              );
      transforms:
        - name: deliver
          source: stock/deliveries
          shuffle: {key: [/warehouse]}
          lambda: |
            INSERT INTO shelves VALUES ($warehouse, $units)
            ON CONFLICT DO UPDATE SET units = units + excluded.units;

        - name: ship
          source: stock/requests
          shuffle: {key: [/origin]}
          lambda: ship.sql

        - name: receive
          source:
            name: stock/moves
            partitions: {include: {status: [shipped]}}
          shuffle: {key: [/destination]}
          readDelay: 2h
          lambda: |
            INSERT INTO shelves VALUES ($destination, $units)
            ON CONFLICT DO UPDATE SET units = units + excluded.units;

tests:
  stock/tests/ships-only-what-it-has:
    - ingest: {collection: stock/deliveries, documents: [{id: d1, warehouse: east, units: 10}]}
    - ingest:
        collection: stock/requests
        documents:
          - {id: m1, origin: east, destination: west, units: 7}
          - {id: m2, origin: east, destination: west, units: 7}
    - verify:
        collection: stock/moves
        documents: [{id: m1, status: shipped}, {id: m2, status: short}]
