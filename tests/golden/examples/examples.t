# Every example in SQL validates without a warning, passes its tests, and previews its fixture.
$ cp -r "$ROOT/specs" "$ROOT/fixtures" .
$ for name in window ledger rate-limit join aggregate sessions cdc timeout; do flowsim validate --strict --source specs/$name; done
0 errors, 0 warnings
0 errors, 0 warnings
0 errors, 0 warnings
0 errors, 0 warnings
0 errors, 0 warnings
0 errors, 0 warnings
0 errors, 0 warnings
0 errors, 0 warnings
$ flowsim test --source specs/window --source specs/ledger --source specs/rate-limit
ok    post/tests/a-parcel-leaves-after-exactly-a-day
ok    post/tests/the-load-is-a-batch-query
ok    post/tests/depots-count-apart
ok    stock/tests/every-request-is-decided
ok    stock/tests/stock-in-transit-cannot-be-shipped-on
ok    stock/tests/ships-only-what-it-has
ok    api/tests/a-call-is-allowed-unless-three-were-in-the-last-minute
ok    api/tests/a-slot-comes-back-after-a-minute
8 passed, 0 failed
$ flowsim preview --source specs/window --fixture fixtures/window.jsonl --output table
parcel  depot  kilos_24h  parcels_24h
------  -----  ---------  -----------
p1      north         40            1
p2      north         42            2
p3      north          7            2
$ flowsim preview --source specs/ledger --fixture fixtures/ledger.jsonl --output table --dump-state
id  destination  origin  status   units
--  -----------  ------  -------  -----
m1  west         east    shipped      6
m2  south        west    short        5
m3  south        west    shipped      5
{"row":{"units":4,"warehouse":"east"},"shard":0,"state":"stock/moves","table":"shelves"}
{"row":{"units":5,"warehouse":"south"},"shard":0,"state":"stock/moves","table":"shelves"}
{"row":{"units":1,"warehouse":"west"},"shard":0,"state":"stock/moves","table":"shelves"}
$ flowsim preview --source specs/rate-limit --fixture fixtures/rate-limit.jsonl \
>   --time-field /at --drain --output table --dump-state
call  allowed  client
----  -------  ------
   1  true     cron
   2  true     cron
   3  true     cron
   4  false    cron
   5  true     web
   6  true     cron
$ flowsim test --source specs/join --source specs/aggregate --shards 3
ok    air/tests/passes-are-a-batch-join
ok    air/tests/a-new-gate-reaches-every-pass
ok    air/tests/either-side-may-come-first
ok    grid/tests/a-late-reading-counts-for-its-own-day
ok    grid/tests/daily-use-is-a-batch-query
ok    grid/tests/readings-add-up
6 passed, 0 failed
$ flowsim preview --source specs/join --fixture fixtures/join.jsonl --reduced --output table
ticket  flight  gate
------  ------  ----
t1      f1      C2
t2      f2      B9
t3      f1      C2
$ flowsim preview --source specs/aggregate --fixture fixtures/aggregate.jsonl --reduced --output table
meter  day         peak  readings  total
-----  ----------  ----  --------  -----
barn   2025-03-03   500         3    920
barn   2025-03-04    70         1     70
mill   2025-03-03    90         1     90
$ flowsim preview --source specs/sessions --fixture fixtures/sessions.jsonl --drain --output table
reader  began                     ended                     searches
------  ------------------------  ------------------------  --------
r1      2025-03-03T08:00:00.000Z  2025-03-03T08:22:00.000Z         3
r2      2025-03-03T08:03:00.000Z  2025-03-03T08:13:00.000Z         1
r2      2025-03-03T08:40:00.000Z  2025-03-03T08:54:00.000Z         2
$ for shards in 1 5; do flowsim preview --source specs/cdc --fixture fixtures/cdc.jsonl \
>   --name port/manifest --shards $shards --reduced --output table; done
ship_id  id  cargo  ship
-------  --  -----  ------
      1  11  rope   Petrel
      2  10  tea    Skua
ship_id  id  cargo  ship
-------  --  -----  ------
      1  11  rope   Petrel
      2  10  tea    Skua
$ for spec in $(grep -L 'module:' specs/*/flow.yaml); do echo "$spec: $(flowsim test --source $spec --chaos 50 | tail -1)"; done
specs/aggregate/flow.yaml: 3 passed, 0 failed
specs/cdc/flow.yaml: 6 passed, 0 failed
specs/join/flow.yaml: 3 passed, 0 failed
specs/ledger/flow.yaml: 3 passed, 0 failed
specs/rate-limit/flow.yaml: 2 passed, 0 failed
specs/sessions/flow.yaml: 3 passed, 0 failed
specs/timeout/flow.yaml: 3 passed, 0 failed
specs/window/flow.yaml: 3 passed, 0 failed
$ flowsim workload backfill specs/daily-report/workload.yaml --fixture fixtures/daily-report.jsonl \
>   --from 2025-03-28T23:00Z --to 2025-03-30T22:00Z --store ferry.db > /dev/null
$ sqlite3 ferry.db "SELECT _window_end, place, route, cars FROM route_days ORDER BY 1, 2"
2025-03-29T23:00:00.000Z|1|fjord|55
2025-03-29T23:00:00.000Z|2|island|12
2025-03-30T22:00:00.000Z|1|island|40
2025-03-30T22:00:00.000Z|2|fjord|18
