# Abandoned shopping carts, in Python. Each edit is read twice: at once, to keep the cart, and half
# an hour later. If it is then still the cart's last edit, the cart was abandoned.
collections:
  store/edits:
    key: [/edit]
    schema:
      type: object
      required: [edit, cart, action]
      properties:
        edit: {type: integer}
        cart: {type: string}
        action: {enum: [add, pay]}
        cents: {type: integer}

  store/abandoned:
    key: [/cart, /last_edit]
    schema:
      type: object
      required: [cart, last_edit, cents, noticed_at]
      properties:
        cart: {type: string}
        last_edit: {type: integer}
        cents: {type: integer}
        noticed_at: {type: string, format: date-time}
    derive:
      using:
        python: {module: abandoned.py}
      transforms:
        - name: track
          source: store/edits
          shuffle: {key: [/cart]}

        - name: expire
          source: store/edits
          shuffle: {key: [/cart]}
          readDelay: 30m
