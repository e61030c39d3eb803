collections:
  kiosk/sales:
    key: [/id]
    schema:
      type: object
      required: [id, till]
      properties:
        id: {type: integer}
        till: {type: string}
        cents: {type: integer}
  kiosk/tills:
    key: [/till]
    schema:
      type: object
      required: [till, cents]
      reduce: {strategy: merge}
      properties:
        till: {type: string}
        cents: {type: integer, reduce: {strategy: sum}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: add
          source: kiosk/sales
          shuffle: any
          lambda: SELECT $till, $cents;
