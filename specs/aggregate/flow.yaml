# An aggregate with no state. Each reading becomes a summary of just itself, and the schema's
# `reduce` annotations say how two summaries with one key combine.
collections:
  grid/readings:
    key: [/meter, /at]
    schema:
      type: object
      required: [meter, at, watt_hours]
      properties:
        meter: {type: string}
        at: {type: string, format: date-time}
        watt_hours: {type: integer, minimum: 0}

  grid/daily-use:
    key: [/meter, /day]
    schema:
      type: object
      required: [meter, day, readings, total, peak]
      reduce: {strategy: merge}
      properties:
        meter: {type: string}
        day: {type: string, format: date}
        readings: {type: integer, reduce: {strategy: sum}}
        total: {type: integer, reduce: {strategy: sum}}
        peak: {type: integer, reduce: {strategy: maximize}}
    derive:
      using: {sqlite: {}}
      transforms:
        # Sums and maxima come out the same in any order, so any shard may take any reading.
        - name: summarize
          source: grid/readings
          shuffle: any
          lambda: summarize.sql

tests:
  grid/tests/readings-add-up:
    - ingest:
        collection: grid/readings
        documents:
          - {meter: barn, at: "2025-03-03T08:00:00Z", watt_hours: 300}
          - {meter: barn, at: "2025-03-03T09:00:00Z", watt_hours: 500}
          - {meter: mill, at: "2025-03-03T08:00:00Z", watt_hours: 90}
    - verify:
        collection: grid/daily-use
        documents:
          - {meter: barn, day: "2025-03-03", readings: 2, total: 800, peak: 500}
          - {meter: mill, day: "2025-03-03", readings: 1, total: 90, peak: 90}
