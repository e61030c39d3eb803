collections:
  yard/loans:
    key: [/tool]
    schema:
      type: object
      required: [tool, member]
      properties: {tool: {type: string}, member: {type: string}}
  yard/held:
    key: [/tool]
    schema: {type: object, required: [tool], properties: {tool: {type: string}}}
    derive:
      using: {sqlite: {migrations: [tables.sql]}}
      transforms:
        - {name: lend, source: yard/loans, shuffle: {key: [/member]}, lambda: lend.sql}
        - {name: recall, source: yard/loans, shuffle: {key: [/member]}, readDelay: 2h, lambda: recall.sql}
