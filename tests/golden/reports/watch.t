# --watch runs again when a file changes, and when a missing one appears.
--- flow.yaml
collections:
  web/out:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE kept (id INTEGER PRIMARY KEY);"]}}
      transforms: [{name: copy, source: web/in, shuffle: {key: [/id]}, lambda: copy.sql}]
tests:
  t/good: [{ingest: {collection: web/in, documents: [{id: 1}]}}, {verify: {collection: web/out, documents: [{id: 1}]}}]
--- copy.sql
SELECT $id;
$ runs() { timeout 60 sh -c "until [ \$(grep -c watching log) -ge $1 ]; do sleep 0.05; done"; }
> touch log; flowsim test --watch > log 2>&1 & watcher=$!
> runs 1; echo 'SELECT 2 AS id;' > draft; mv draft copy.sql
> runs 2; echo 'tests: {t/side: []}' > draft; mv draft flow.sim.yaml
> runs 3; kill $watcher; grep passed log
1 passed, 0 failed
0 passed, 1 failed
1 passed, 1 failed
