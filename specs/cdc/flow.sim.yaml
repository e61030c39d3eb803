# flowctl never reads this file.
tests:
  port/tests/the-manifest-is-a-batch-join:
    - fuzz: {runs: 100}
    - verifyQuery:
        query: SELECT ship_id, id, cargo, ship FROM "port/manifest";
        equals: |
          SELECT ships.id, containers.id, cargo, name
          FROM "port/containers" AS containers JOIN "port/ships" AS ships ON ships.id = ship_id;
