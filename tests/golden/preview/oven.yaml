# Tells when each loaf goes in, and when it comes out an hour later.
collections:
  bake/oven:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: load
          source: bake/loaves
          shuffle: {key: [/id]}
          lambda: SELECT $id, 'in' AS went, CURRENT_TIMESTAMP AS now;
        - name: unload
          source: bake/loaves
          shuffle: {key: [/id]}
          readDelay: 1h
          lambda: SELECT $id, 'out' AS went, CURRENT_TIMESTAMP AS now;
