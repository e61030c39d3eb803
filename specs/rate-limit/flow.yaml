# A rate limiter: each client may make three calls in any minute. A call that is allowed takes a
# slot, and the derivation frees it by reading its own verdict a minute later. A refused call
# takes none, so a client that keeps trying is not locked out for good.
collections:
  api/calls:
    key: [/call]
    schema:
      type: object
      required: [call, client]
      properties:
        call: {type: integer}
        client: {type: string}

  api/verdicts:
    key: [/call]
    schema:
      type: object
      required: [call, client, allowed]
      properties:
        call: {type: integer}
        client: {type: string}
        allowed: {type: boolean}
    projections:
      allowed: {location: /allowed, partition: true}
    derive:
      using:
        sqlite:
          migrations:
            - CREATE TABLE slots (client TEXT PRIMARY KEY, taken INTEGER NOT NULL);
      transforms:
        - name: decide
          source: api/calls
          shuffle: {key: [/client]}
          lambda: decide.sql

        - name: release
          source:
            name: api/verdicts
            partitions: {include: {allowed: [true]}}
          shuffle: {key: [/client]}
          readDelay: 1m
          lambda: |
            UPDATE slots SET taken = taken - 1 WHERE client = $client;
            DELETE FROM slots WHERE client = $client AND taken = 0;
