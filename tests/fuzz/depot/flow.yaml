# What the targets `steps`, `assume` and `samples` add their bytes to.
collections:
  depot/parcels:
    key: [/id]
    schema:
      type: object
      required: [id, bay]
      properties:
        id: {type: integer}
        bay: {type: string}
        kilos: {type: number}
        at: {type: string, format: date-time}
        _meta: {type: object, properties: {op: {enum: [c, u, d]}}}
  depot/loads:
    key: [/bay]
    schema:
      type: object
      required: [bay, kilos]
      reduce: {strategy: merge}
      properties:
        bay: {type: string}
        kilos: {type: number, reduce: {strategy: sum}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE held (id INTEGER PRIMARY KEY);"]}}
      transforms:
        - name: arrive
          source: depot/parcels
          shuffle: {key: [/id]}
          lambda: REPLACE INTO held VALUES ($id); SELECT $bay, coalesce($kilos, 0) AS kilos;
        - name: leave
          source: depot/parcels
          shuffle: {key: [/id]}
          readDelay: 1h
          lambda: DELETE FROM held WHERE id = $id;
  depot/weather:
    key: [/mast]
    schema: {type: object, required: [mast], properties: {mast: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: copy, source: town/readings, shuffle: any, lambda: "SELECT $mast, $wind;"}
