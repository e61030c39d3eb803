# A window as many are written: its lambda builds each document as JSON, which has to be parsed, and
# the collection has a date-time to check, a key of two parts, and a schema for readers.
collections:
  post/parcels:
    key: [/parcel]
    schema:
      type: object
      required: [parcel, depot, kilos, at]
      properties:
        parcel: {type: string}
        depot: {type: string}
        kilos: {type: number}
        at: {type: string, format: date-time}

  post/crowding:
    key: [/depot, /parcel]
    writeSchema:
      type: object
      required: [depot, parcel]
      properties:
        depot: {type: string}
        parcel: {type: string}
        kilos: {type: number}
        at: {type: string, format: date-time}
        parcels_held: {type: integer}
        kilos_held: {type: number}
        is_crowded: {type: boolean}
    readSchema:
      allOf: [{$ref: "flow://write-schema"}, {$ref: "flow://inferred-schema"}]
    derive:
      using:
        sqlite:
          migrations: [tables.sql]
      transforms:
        - {name: arrive, source: post/parcels, shuffle: {key: [/depot]}, lambda: arrive.sql}
        - name: expire
          source: post/parcels
          shuffle: {key: [/depot]}
          readDelay: 24h
          lambda: DELETE FROM held WHERE parcel = $parcel;
