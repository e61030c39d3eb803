# Publishes each document of t/in as it was read.
collections:
  t/echo:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: echo
          source: t/in
          shuffle: {key: [/id]}
          lambda: SELECT JSON($flow_document);
