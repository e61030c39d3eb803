# A timeout: an alarm for each pump that has sent no ping for 15 minutes. Flow has no timers, so
# each ping is read again after that long. If it is then still the pump's last, the pump is silent.
collections:
  farm/pings:
    key: [/pump, /ping]
    schema: &ping
      type: object
      required: [pump, ping]
      properties:
        pump: {type: string}
        ping: {type: integer}

  # The last ping before each silence.
  farm/silences:
    key: [/pump, /ping]
    schema: *ping
    derive:
      using:
        sqlite:
          migrations:
            - CREATE TABLE last_heard (pump TEXT PRIMARY KEY, at TEXT NOT NULL);
      transforms:
        - name: hear
          source: farm/pings
          shuffle: {key: [/pump]}
          lambda: REPLACE INTO last_heard VALUES ($pump, $flow_published_at);

        # A document keeps its time of publication, so the time tells a ping even from its repeat.
        - name: check
          source: farm/pings
          shuffle: {key: [/pump]}
          readDelay: 15m
          lambda: |
            SELECT $pump, $ping FROM last_heard WHERE pump = $pump AND at = $flow_published_at;
            DELETE FROM last_heard WHERE pump = $pump AND at = $flow_published_at;

tests:
  farm/tests/only-the-last-ping-times-out:
    - ingest: {collection: farm/pings, documents: [{pump: east, ping: 1}, {pump: well, ping: 1}]}
    - ingest: {collection: farm/pings, documents: [{pump: well, ping: 2}]}
    - verify: {collection: farm/silences, documents: [{pump: east, ping: 1}, {pump: well, ping: 2}]}
