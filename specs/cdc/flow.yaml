# A join of two tables that are captured from a database: each container, with the name of the ship
# that carries it. Change data sets three traps for a join.
#
#   1. A deletion holds only its key, so it does not say which ship the container was on.
#   2. An update that moves a container names the new ship, and not the old one.
#   3. An update may leave out the columns that did not change.
#
# So the containers cannot be shuffled on their ship. They take two hops instead:
#
#   port/containers --by container--> port/stowage --by ship--+
#                                                             +--> port/manifest
#   port/ships --------------------------------------by ship--+
collections:
  # The two sources, as a capture defines them. Only the key and the kind of change are required.
  port/ships:
    key: [/id]
    schema:
      type: object
      required: [id, _meta]
      properties:
        id: {type: integer}
        name: {type: string}
        _meta: &meta
          type: object
          required: [op]
          properties:
            op: {enum: [c, u, d]}  # Created, updated or deleted.
      if: &is-deletion
        required: [_meta]
        properties:
          _meta: {required: [op], properties: {op: {const: d}}}
      then: {reduce: {strategy: merge, delete: true}}
      else: {reduce: {strategy: merge}}

  port/containers:
    key: [/id]
    schema:
      type: object
      required: [id, _meta]
      properties:
        id: {type: integer}
        ship_id: {type: integer}
        cargo: {type: string}
        _meta: *meta
      if: *is-deletion
      then: {reduce: {strategy: merge, delete: true}}
      else: {reduce: {strategy: merge}}

  # The first hop remembers each container, and so can say what its changes leave unsaid. Every
  # document here names a ship: a move is a deletion from one ship and an arrival on another.
  port/stowage:
    key: [/ship_id, /id]
    schema: &stowed
      type: object
      required: [ship_id, id, _meta]
      properties:
        ship_id: {type: integer}
        id: {type: integer}
        cargo: {type: [string, "null"]}
        _meta: *meta
      # Whole rows are published, so the last one wins and nothing needs merging.
      if: *is-deletion
      then: {reduce: {strategy: lastWriteWins, delete: true}}
    derive:
      using:
        sqlite:
          migrations:
            - CREATE TABLE containers (id INTEGER PRIMARY KEY, ship_id INTEGER, cargo TEXT);
      transforms:
        - name: container
          source: port/containers
          shuffle: {key: [/id]}  # The one field that a deletion has.
          lambda: container.sql

  # The second hop is the join. Its key includes the ship, so that one shard writes each key. Were
  # it the container alone, a move would be a race between two shards, and the old ship's deletion
  # could land after the new ship's row.
  port/manifest:
    key: [/ship_id, /id]
    schema:
      allOf: [*stowed]
      properties:
        ship: {type: [string, "null"]}
    derive:
      using:
        sqlite:
          migrations:
            # Flow promises no order between sources, so both sides are kept.
            - |
              CREATE TABLE ships (id INTEGER PRIMARY KEY, name TEXT);
              CREATE TABLE aboard (
                ship_id INTEGER NOT NULL,
                id      INTEGER NOT NULL,
                cargo   TEXT,
                PRIMARY KEY (ship_id, id)
              );
      transforms:
        - name: ship
          source: port/ships
          shuffle: {key: [/id]}
          lambda: ship.sql
        - name: stowage
          source: port/stowage
          shuffle: {key: [/ship_id]}
          lambda: stowage.sql

# A verify still sees a deleted key, as its last document. A materialization drops the row.
tests:
  port/tests/either-side-may-come-first:
    - &two-ships
      ingest:
        collection: port/ships
        documents:
          - {id: 1, name: Petrel, _meta: {op: c}}
          - {id: 2, name: Gannet, _meta: {op: c}}
    - ingest:
        collection: port/containers
        documents:
          - {id: 10, ship_id: 1, cargo: tea, _meta: {op: c}}
          - {id: 11, ship_id: 3, cargo: rope, _meta: {op: c}}
    - verify: {collection: port/manifest, documents: [{id: 10, ship: Petrel}]}
    - ingest: {collection: port/ships, documents: [{id: 3, name: Tern, _meta: {op: c}}]}
    - verify: {collection: port/manifest, documents: [{id: 10, ship: Petrel}, {id: 11, ship: Tern}]}

  port/tests/a-deletion-holds-only-its-key:
    - *two-ships
    - &two-containers
      ingest:
        collection: port/containers
        documents:
          - {id: 10, ship_id: 1, cargo: tea, _meta: {op: c}}
          - {id: 11, ship_id: 2, cargo: rope, _meta: {op: c}}
    - ingest: {collection: port/containers, documents: [{id: 11, _meta: {op: d}}]}
    # A deleted container must not come back when its ship changes.
    - ingest: {collection: port/ships, documents: [{id: 2, name: Skua, _meta: {op: u}}]}
    - verify:
        collection: port/manifest
        documents:
          - {ship_id: 1, id: 10, _meta: {op: u}}
          - {ship_id: 2, id: 11, _meta: {op: d}}

  port/tests/a-move-leaves-the-old-ship:
    - *two-ships
    - *two-containers
    - ingest: {collection: port/containers, documents: [{id: 10, ship_id: 2, _meta: {op: u}}]}
    - verify:
        collection: port/manifest
        documents:
          - {ship_id: 1, id: 10, _meta: {op: d}}
          - {ship_id: 2, id: 10, ship: Gannet, cargo: tea, _meta: {op: u}}
          - {ship_id: 2, id: 11, ship: Gannet, cargo: rope, _meta: {op: u}}

  port/tests/an-update-keeps-what-it-leaves-out:
    - *two-ships
    - *two-containers
    - ingest: {collection: port/containers, documents: [{id: 10, cargo: salt, _meta: {op: u}}]}
    - ingest:
        collection: port/ships
        documents: [{id: 1, _meta: {op: u}}, {id: 2, name: Skua, _meta: {op: u}}]
    - verify:
        collection: port/manifest
        documents:
          - {id: 10, ship: Petrel, cargo: salt}
          - {id: 11, ship: Skua, cargo: rope}

  port/tests/a-ship-takes-its-rows-with-it:
    - *two-ships
    - *two-containers
    - ingest: {collection: port/ships, documents: [{id: 1, _meta: {op: d}}]}
    - verify:
        collection: port/manifest
        documents: [{id: 10, _meta: {op: d}}, {id: 11, _meta: {op: u}}]
    - ingest: {collection: port/ships, documents: [{id: 1, name: Fulmar, _meta: {op: c}}]}
    - verify:
        collection: port/manifest
        documents: [{id: 10, ship: Fulmar, cargo: tea, _meta: {op: u}}, {id: 11, ship: Gannet}]
