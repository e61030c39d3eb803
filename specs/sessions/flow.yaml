# Visits to a library's catalogue: a reader's searches are one visit until they pause for more than
# ten minutes. Flow has no stream derivations, so the one that finds visits is in flow.sim.yaml.
collections:
  library/searches:
    key: [/search]
    schema:
      type: object
      required: [search, reader, at]
      properties:
        search: {type: integer}
        reader: {type: string}
        at: {type: string, format: date-time}
