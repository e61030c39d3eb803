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
3 passed, 0 failed
parcel  depot  kilos_24h  parcels_24h
0 errors, 0 warnings
3 passed, 0 failed
id  destination  origin  status   units
0 errors, 0 warnings
3 passed, 0 failed
meter  day         peak  readings  total
$ diff -r stateful "$ROOT/specs/ledger"; cmp stateful/fixture.jsonl "$ROOT/fixtures/ledger.jsonl"
Only in stateful: fixture.jsonl
$ flowsim init joined --template cdc | tail -3 | tee next
  cd joined
  flowsim test
  flowsim preview --fixture fixture.jsonl --name port/manifest --reduced --output table
$ sh -e next
ok    port/tests/the-manifest-is-a-batch-join
ok    port/tests/a-deletion-holds-only-its-key
ok    port/tests/a-move-leaves-the-old-ship
ok    port/tests/a-ship-takes-its-rows-with-it
ok    port/tests/an-update-keeps-what-it-leaves-out
ok    port/tests/either-side-may-come-first
6 passed, 0 failed
ship_id  id  cargo  ship
-------  --  -----  ------
      1  11  rope   Petrel
      2  10  tea    Skua
