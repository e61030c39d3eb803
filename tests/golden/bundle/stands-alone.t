# A bundle holds every file, and nothing of flowsim's own. Away from its sources it validates,
# passes the same tests, and bundles to itself.
--- app/flow.yaml
import: [parts/sources.yaml]
collections:
  farm/totals:
    key: [/hen]
    writeSchema: parts/egg.yaml
    readSchema: {allOf: [{$ref: "flow://write-schema"}, {$ref: "flow://inferred-schema"}]}
    derive:
      using: {sqlite: {migrations: [tidy.sql]}}
      transforms:
        - {name: count, source: farm/eggs, shuffle: any, lambda: count.sql}
tests:
  farm/tests/plain:
    - ingest: {collection: farm/eggs, documents: eggs.json}
    - verify: {collection: farm/totals, documents: [{hen: a, eggs: 2}]}
  farm/tests/timed:
    - advance: 1h
--- app/flow.sim.yaml
collections:
  farm/stand-in: {key: [/hen], schema: parts/egg.yaml}
--- app/parts/sources.yaml
collections:
  farm/eggs: {key: [/hen], schema: egg.yaml}
--- app/parts/egg.yaml
type: object
reduce: {strategy: merge}
required: [hen, eggs]
properties:
  hen: {type: string}
  eggs: {$ref: "numbers.yaml#/$defs/total"}
--- app/parts/numbers.yaml
\$defs:
  total: {type: integer, reduce: {strategy: sum}}
--- app/count.sql
SELECT $hen, $eggs;
--- app/eggs.json
[{"hen": "a", "eggs": 1}, {"hen": "a", "eggs": 1}]
$ printf 'ANALYZE;' > app/tidy.sql
$ flowsim bundle --source app > bundle.json && rm -r app
$ jq -c '(.collections, .tests | keys), .collections["farm/totals"].derive' bundle.json
["farm/eggs","farm/totals"]
["farm/tests/plain"]
{"transforms":[{"lambda":"SELECT $hen, $eggs;\n","name":"count","shuffle":"any","source":"farm/eggs"}],"using":{"sqlite":{"migrations":["ANALYZE;\n"]}}}
$ flowsim validate --strict --source bundle.json && flowsim test --source bundle.json
0 errors, 0 warnings
ok    farm/tests/plain
1 passed, 0 failed
$ flowsim bundle --source bundle.json | cmp - bundle.json
