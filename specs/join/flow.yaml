# A join of two sources: each ticket, with the gate that its flight leaves from. Flow promises no
# order between sources, so each side is stored, and whichever comes second finds the other. Both
# shuffle on the flight, which brings them to one shard. A ticket never changes its flight.
collections:
  air/flights:
    key: [/flight]
    schema:
      type: object
      required: [flight, gate]
      properties:
        flight: {type: string}
        gate: {type: string}

  air/tickets:
    key: [/ticket]
    schema:
      type: object
      required: [ticket, flight]
      properties:
        ticket: {type: string}
        flight: {type: string}

  air/passes:
    key: [/ticket]
    schema:
      type: object
      required: [ticket, flight, gate]
      properties:
        ticket: {type: string}
        flight: {type: string}
        gate: {type: string}
    derive:
      using:
        sqlite:
          migrations:
            - |
              CREATE TABLE gates (flight TEXT PRIMARY KEY, gate TEXT NOT NULL);
              CREATE TABLE tickets (flight TEXT, ticket TEXT, PRIMARY KEY (flight, ticket));
      transforms:
        # A new gate reissues every pass for the flight, and the last one for a ticket wins.
        - name: flight
          source: air/flights
          shuffle: {key: [/flight]}
          lambda: |
            REPLACE INTO gates VALUES ($flight, $gate);
            SELECT ticket, $flight, $gate FROM tickets WHERE flight = $flight;

        - name: ticket
          source: air/tickets
          shuffle: {key: [/flight]}
          lambda: |
            REPLACE INTO tickets VALUES ($flight, $ticket);
            SELECT $ticket, $flight, gate FROM gates WHERE flight = $flight;

tests:
  air/tests/either-side-may-come-first:
    - ingest: {collection: air/flights, documents: [{flight: f1, gate: A4}]}
    - ingest:
        collection: air/tickets
        documents: [{ticket: t1, flight: f1}, {ticket: t2, flight: f2}]
    - verify: {collection: air/passes, documents: [{ticket: t1, gate: A4}]}
    - ingest: {collection: air/flights, documents: [{flight: f2, gate: B9}]}
    - verify: {collection: air/passes, documents: [{ticket: t1, gate: A4}, {ticket: t2, gate: B9}]}

  air/tests/a-new-gate-reaches-every-pass:
    - ingest: {collection: air/flights, documents: [{flight: f1, gate: A4}]}
    - ingest:
        collection: air/tickets
        documents: [{ticket: t1, flight: f1}, {ticket: t2, flight: f1}]
    - ingest: {collection: air/flights, documents: [{flight: f1, gate: C2}]}
    - verify: {collection: air/passes, documents: [{ticket: t1, gate: C2}, {ticket: t2, gate: C2}]}
