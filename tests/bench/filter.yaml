collections:
  shop/orders:
    key: [/id]
    schema:
      type: object
      required: [id, customer, status, qty, cents]
      properties:
        id: {type: integer}
        customer: {type: string, minLength: 1}
        status: {enum: [open, paid, void]}
        qty: {type: integer, minimum: 1}
        cents: {type: integer, minimum: 0}
        note: {type: string}

  shop/paid:
    key: [/id]
    schema:
      type: object
      required: [id, customer, total]
      properties:
        id: {type: integer}
        customer: {type: string}
        total: {type: integer, minimum: 0}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: paid
          source: shop/orders
          shuffle: any
          lambda: SELECT $id, $customer, $qty * $cents AS total WHERE $status = 'paid';
