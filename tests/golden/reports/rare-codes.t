# Diagnostics that no other transcript has reason to reach.
--- flow.yaml
collections:
  zoo/visits:
    key: [/id]
    schema: &visit {type: object, required: [id], properties: {id: {type: integer}}}
  zoo/hourly:
    key: [/id]
    schema: *visit
    derive:
      using: {stream: {query: "SELECT count() AS id FROM tumble(visits, at, 1h) GROUP BY window_start"}}
      transforms: [{name: visits, source: zoo/visits}]
--- visit.jsonl
["zoo/visits", {"id": 1, "at": "2025-03-01T09:30:00Z"}]
$ flowsim preview --fixture visit.jsonl
flowsim: note[open-windows]: some windows are still open, and have not been printed
  hint: close them with --drain
$ flowsim preview --fixture visit.jsonl --start 9999-12-31 --advance 48h
flowsim: error[clock-overflow]: --advance: the clock would pass the end of the year 9999
  hint: use a shorter duration
[1]
$ echo 'SELECT 1;' > seed.sql; flowsim preview --fixture visit.jsonl --seed-state seed.sql
flowsim: error[no-state]: zoo/hourly keeps no tables to seed
[1]
$ flowsim preview --fixture visit.jsonl --state-dir saved
$ sed -i -e 's/using: .*/using: {sqlite: {}}/' -e 's/visits}/visits, shuffle: any, lambda: "SELECT $id;"}/' flow.yaml
$ flowsim preview --fixture visit.jsonl --state-dir saved
flow.yaml:9:15: error[kind-changed]: this was a stream derivation when its state was saved
          using: {sqlite: {}}
                  ^
  resuming zoo/hourly from saved
  hint: rename the derivation, or name a new folder to start afresh
[1]
--- stateless.yaml
import: [flow.yaml]
tests:
  zoo/tests/state:
    - verifyState: {collection: zoo/visits, query: SELECT 1, rows: []}
$ flowsim test --source stateless.yaml
stateless.yaml:4:33: error[no-state]: zoo/visits is not a derivation, so it has no state
        - verifyState: {collection: zoo/visits, query: SELECT 1, rows: []}
                                    ^
  hint: name the derivation whose tables the SQL uses
[1]
--- unknown.yaml
collections:
  zoo/animals:
    key: [/id]
    schema:
      type: object
      requierd: [id]
      properties:
        id: {type: string, format: uuuid}
$ flowsim validate --source unknown.yaml
unknown.yaml:6:7: error[unknown-keyword]: Flow does not know the schema keyword `requierd`
          requierd: [id]
          ^
  hint: did you mean `required`?
unknown.yaml:8:36: error[unknown-format]: Flow does not know the format `uuuid`
            id: {type: string, format: uuuid}
                                       ^
  hint: did you mean `uuid`?
2 errors, 0 warnings
[1]
--- clash.yaml
collections:
  zoo/feeds:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
  zoo/reduced:
    key: [/id]
    schema:
      type: object
      required: [id]
      reduce: {strategy: merge}
      properties: {id: {type: integer}, kilos: {type: number, reduce: {strategy: sum}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: feeds, source: zoo/feeds, shuffle: any, lambda: "SELECT 1 AS id, 1e308 AS kilos FROM json_each('[1,2,3]');"}]
  zoo/redacted:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties: {id: {type: integer}}
      anyOf:
        - properties: {keeper: {redact: {strategy: block}}}
        - properties: {keeper: {redact: {strategy: sha256}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: feeds, source: zoo/feeds, shuffle: any, lambda: "SELECT $id, 'x' AS keeper;"}]
--- feeds.jsonl
["zoo/feeds", {"id": 1}]
["zoo/feeds", {"id": 2}]
$ flowsim preview --source clash.yaml --name zoo/reduced --fixture feeds.jsonl
clash.yaml:14:76: error[reduction-failed]: cannot reduce /kilos by `sum`: the total overflows
          transforms: [{name: feeds, source: zoo/feeds, shuffle: any, lambda: "SELECT 1 AS id, 1e308 AS kilos FROM json_each('[1,2,3]');"}]
                                                                               ^
  earlier value: 1e308
  later value: 1e308
  schema: clash.yaml:11
  in statement 1 of the lambda
  in zoo/reduced, transform feeds, at 1970-01-01T00:00:00Z
  the document comes from feeds.jsonl:1
  hint: sum strings with `format: number`, which have no such limit
[1]
$ flowsim preview --source clash.yaml --name zoo/redacted --fixture feeds.jsonl
feeds.jsonl:1:1: error[redaction-failed]: /keeper matches two different `redact` annotations
  schema: clash.yaml:22
  schema: clash.yaml:23
  in zoo/redacted, transform feeds, at 1970-01-01T00:00:00Z
  its last document comes from feeds.jsonl:2
  hint: let only one of them apply
[1]
--- daily.yaml
name: daily
policy: {Interval: {every: 24h}}
tasks: [{name: one, sql: SELECT 1 AS n, publish: {table: ones}}]
$ flowsim workload backfill daily.yaml --from 2025-03-01T01:00:00Z --to 2025-03-01T02:00:00Z --store db
flowsim: note[no-windows]: no window lies wholly within that range
--- many.yaml
materializations:
  zoo/copy:
    endpoint: {connector: {image: copy, config: {}}}
    bindings:
$ yes '      - {source: zoo/visits, resource: {}, disable: true}' 2>/dev/null | sed 10001q >> many.yaml; flowsim validate --source many.yaml 2>&1 | grep error
many.yaml:2:3: error[too-many]: zoo/copy has 10001 bindings, and Flow allows 10000
1 error, 0 warnings
[1]
--- wide.py
# Each of many properties is its own copy of one very long tuple.
import json
wide = {"items": [True] * 4000}
copies = {f"c{i}": {"$ref": "#/$defs/wide", "title": str(i)} for i in range(2100)}
schema = {"type": "object", "$defs": {"wide": wide}, "properties": copies}
print(json.dumps({"collections": {"zoo/wide": {"key": ["/id"], "schema": schema}}}))
$ python3 wide.py > wide.json; flowsim validate --source wide.json 2>&1 | grep -o 'error.*:.*'
error[schema-too-complex]: this schema describes too many distinct locations
[1]
--- aliased/flow.yaml
collections:
  zoo/copied:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: visits, source: zoo/visits, shuffle: any, lambda: "SELECT $id;"}]
--- aliased/flow.sim.yaml
tests: &nothing {}
collections: *nothing
$ flowsim generate --source aliased --fixture visit.jsonl
aliased/flow.sim.yaml:2:14: error[cannot-generate]: nothing can be added here without changing what the file says
    collections: *nothing
                 ^
  hint: write `collections` as a plain mapping, with no alias
[1]
