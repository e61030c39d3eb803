# Reminders for overdue library books, in TypeScript. The desk's events are read twice: at once, to
# keep the open loans, and two weeks later, to remind whoever still has the book.
collections:
  library/desk:
    key: [/loan, /event]
    schema:
      type: object
      required: [loan, event, reader]
      properties:
        loan: {type: integer}
        event: {enum: [lent, returned]}
        reader: {type: string}
        book: {type: string}

  library/reminders:
    key: [/loan]
    schema:
      type: object
      required: [loan, reader, book, books_out, sent_at]
      properties:
        loan: {type: integer}
        reader: {type: string}
        book: {type: string}
        books_out: {type: integer}
        sent_at: {type: string, format: date-time}
    derive:
      using:
        typescript: {module: reminders.ts}
      transforms:
        - name: track
          source: library/desk
          shuffle: {key: [/reader]}

        - name: remind
          source: library/desk
          shuffle: {key: [/reader]}
          readDelay: 336h
