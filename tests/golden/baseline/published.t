# Changes that do not fit the documents, partitions and bindings that are already published.
--- flow.yaml
collections:
  port/lifts:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties:
        id: {type: string}
        dock: {type: string}
        crane: {enum: [red, blue]}
        boxes: {type: array, items: {type: object, properties: {tons: {type: number}}}}
    projections: {dock: {location: /dock, partition: true}}
  port/tally:
    key: [/dock]
    schema:
      $defs: {count: {type: integer, reduce: {strategy: sum}}}
      type: object
      reduce: {strategy: merge}
      properties: {dock: {type: string}, lifts: {$ref: "#/$defs/count"}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: count, backfill: 2, source: port/lifts, shuffle: any, lambda: "SELECT $dock, 1 AS lifts;"}
materializations:
  port/store:
    endpoint: {local: {command: [sink], config: {}}}
    bindings:
      - {source: port/tally, resource: {table: tally}, backfill: 5}
      - {source: port/lifts, resource: {table: lifts, _meta: {path: [lifts]}}, backfill: 7}
--- try
# Validates a copy of the catalog, edited by sed, against the catalog, and keeps the headlines.
sed "$1" flow.yaml >next.yaml
flowsim validate --source next.yaml --baseline . 2>&1 | grep -v '^ '
$ bash try '/projections/d'
next.yaml:2:3: error[partitions-changed]: the partitions of port/lifts were published as [dock], and are now []
1 error, 0 warnings
$ bash try 's|{dock: {location|{quay: {location|'
next.yaml:12:19: error[partitions-changed]: the partitions of port/lifts were published as [dock], and are now [quay]
1 error, 0 warnings
$ bash try 's|partition: true}|&, hoist: /crane|'
0 errors, 0 warnings
$ bash try 's/backfill: 2/backfill: 3/'
next.yaml:23:35: warning[source-reread]: count was published with backfill 2, so it will read all of port/lifts again, and the `sum` at next.yaml:16 will count each document twice
0 errors, 1 warning
$ bash try 's/backfill: 2/backfill: 1/'
0 errors, 0 warnings
$ bash try 's/backfill: 2/backfill: 3/; s/, lifts: {$ref[^}]*}//'
0 errors, 0 warnings
$ bash try '28{h;d};29G'
0 errors, 0 warnings
$ bash try 's/, backfill: 5//'
next.yaml:28:9: error[backfill-lowered]: this binding of port/tally was published with backfill 5, and now has 0
1 error, 0 warnings
$ bash try 's/table: lifts/&, delta: true/; s/backfill: 7/backfill: 6/'
next.yaml:29:103: error[backfill-lowered]: this binding of port/lifts was published with backfill 7, and now has 6
1 error, 0 warnings
$ bash try 's/{table: tally}, backfill: 5/{table: other}/'
0 errors, 0 warnings
$ echo 'table: tally' >tally.yaml; bash try 's/{table: tally}, backfill: 5/tally.yaml/'
next.yaml:28:9: error[backfill-lowered]: this binding of port/tally was published with backfill 5, and now has 0
1 error, 0 warnings
$ bash try 's/tons: {type: number}/tons: {type: integer}/'
next.yaml:11:71: warning[schema-narrowed]: in port/lifts, /boxes/*/tons was published as number, and is now integer
0 errors, 1 warning
$ bash try 's/red, blue/red/; s/required: .id/&, ship/'
next.yaml:6:7: warning[schema-narrowed]: in port/lifts, /ship is now required, and was not when published
next.yaml:10:16: warning[schema-narrowed]: in port/lifts, /crane could be "blue", and now cannot
0 errors, 2 warnings
$ bash try 's/strategy: sum/strategy: maximize/'
next.yaml:16:38: warning[schema-narrowed]: in port/tally, /lifts was published to reduce by `sum`, and now reduces by `maximize`
0 errors, 1 warning
$ bash try 's/crane: .*/_meta: {}/; s/required: .id./additionalProperties: false/'
next.yaml:6:29: warning[schema-narrowed]: in port/lifts, /crane was published as string, and is now forbidden
0 errors, 1 warning
$ bash try 's/red, blue/&, green/; /required/d; s/^        dock:/        ship: {type: object, required: [name]}\n&/'
0 errors, 0 warnings
