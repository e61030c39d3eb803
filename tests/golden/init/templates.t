# Each template is an example as it stands, and works as `init` says that it will.
$ flowsim init 'my demo'
wrote my demo/arrive.sql
wrote my demo/flow.sim.yaml
wrote my demo/flow.yaml
wrote my demo/tables.sql
wrote my demo/fixture.jsonl

Try next:
  cd 'my demo'
  flowsim test
  flowsim preview --fixture fixture.jsonl --output table
$ flowsim init stateful --template stateful >/dev/null
$ mkdir totals && (cd totals && flowsim init --template aggregate)
wrote flow.sim.yaml
wrote flow.yaml
wrote summarize.sql
wrote fixture.jsonl

Try next:
  flowsim test
  flowsim preview --fixture fixture.jsonl --output table
$ for project in 'my demo' stateful totals; do (
>   cd "$project" && flowsim validate --strict && flowsim test | tail -1 &&
>   flowsim preview --fixture fixture.jsonl --output table | sed -n 1p
> ) done
0 errors, 0 warnings
2 passed, 0 failed
parcel  depot  kilos_24h  parcels_24h
0 errors, 0 warnings
2 passed, 0 failed
id  destination  origin  status   units
0 errors, 0 warnings
2 passed, 0 failed
meter  day         peak  readings  total
$ diff -r stateful "$ROOT/specs/ledger"; cmp stateful/fixture.jsonl "$ROOT/fixtures/ledger.jsonl"
Only in stateful: fixture.jsonl
