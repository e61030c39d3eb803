# A stub for each missing file, once, which validates. A catalog that cannot be read gets none.
--- flow.yaml
collections:
  shop/totals:
    key: [/id]
    schema: {type: object, properties: {id: {type: string}}}
    derive:
      using: {sqlite: {migrations: [sql/tables.sql]}}
      transforms:
        - {name: one, source: shop/totals, shuffle: any, lambda: sql/add.sql}
        - {name: two, source: shop/totals, shuffle: any, lambda: ./sql/add.sql}
$ sed 's/shuffle:/shufle:/' flow.yaml > typo.yaml; flowsim generate --source typo.yaml 2>&1 | grep -o 'error\[.*' | uniq; ls
error[unknown-key]: an item of `transforms` has no key `shufle`
flow.yaml
typo.yaml
$ flowsim generate && cat sql/*
wrote sql/tables.sql
wrote sql/add.sql
-- Runs once for each source document, whose fields are parameters such as $id.
-- Each row that a statement returns is published. This stub returns none.
SELECT 1 WHERE false;
-- Runs once on each shard, before any lambda. Replace this stub with tables, such as:
--   CREATE TABLE totals (name TEXT PRIMARY KEY, total INTEGER NOT NULL);
SELECT 1 WHERE false;
$ flowsim validate --strict
0 errors, 0 warnings
$ flowsim generate
nothing to write
$ rm sql/tables.sql; echo 'DELETE FROM totals;' > sql/add.sql; flowsim generate
wrote sql/tables.sql
the catalog still has 1 error: see `flowsim validate`
--- near.yaml
collections:
  shop/totals:
    key: [/id]
    schema: {type: object, properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      shuffleKeyTypes: [string]
      transforms: [{name: one, source: shop/total, shuffle: {lambda: route.sql}, lambda: SELECT 1;}]
$ flowsim generate --source near.yaml 2>&1 | grep -v '^    '
near.yaml:8:40: warning[undefined-source]: shop/total is not defined here, so nothing checks its documents
  hint: did you mean `shop/totals`?
wrote route.sql
shop/total is still undefined: pass a --fixture or an --input that has documents of it
