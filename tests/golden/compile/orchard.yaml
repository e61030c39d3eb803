collections:
  orchard/bins:
    key: [/bin]
    schema:
      type: object
      required: [bin, at, block, grade]
      properties:
        bin: {type: integer}
        at: {type: string, format: date-time}
        block: {type: string}
        grade: {type: string, enum: [first, second]}
        kilos: {type: [number, "null"]}
        picker: {type: integer}
        checked: {type: string, format: date-time}
        weighed: {type: string}
        tare: {type: number, default: 30}
        serial: {type: string, format: integer}
        photo: {type: string, contentEncoding: base64}
        tags: {type: array}
        extra: {}
