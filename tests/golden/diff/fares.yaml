# What each trip costs, and what each rider has spent.
collections:
  tram/trips:
    key: [/trip]
    schema:
      type: object
      required: [trip, rider, stops]
      properties: {trip: {type: integer}, rider: {type: string}, stops: {type: integer}}
  tram/fares:
    key: [/trip]
    schema:
      type: object
      required: [trip, rider]
      properties: {trip: {type: integer}, rider: {type: string}, fare: {type: number}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: price
          source: tram/trips
          shuffle: any
          lambda: SELECT $trip, $rider, $stops * 0.3 AS fare, json_object('zone', 1) AS route WHERE $stops > 1;
  tram/spent:
    key: [/rider]
    schema:
      type: object
      required: [rider]
      reduce: {strategy: merge}
      properties: {rider: {type: string}, total: {type: number, reduce: {strategy: sum}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: add, source: tram/fares, shuffle: {key: [/rider]}, lambda: "SELECT $rider, $fare AS total;"}
