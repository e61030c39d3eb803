# The steps fuzz, replay and verifyQuery.
--- day.jsonl
["kiosk/sales", {"id": 1, "till": "east", "cents": 250, "at": "2025-05-05T09:00:00Z"}]
["kiosk/sales", {"id": 2, "till": "east", "cents": 100, "at": "2025-05-05T10:00:00Z"}]
--- flow.sim.yaml
tests:
  kiosk/tests/any-day:
    - fuzz: {runs: 20}
    - &sums
      verifyQuery:
        query: SELECT till, cents FROM "kiosk/tills";
        equals: SELECT till, sum(cents) FROM "kiosk/sales" GROUP BY 1;
  kiosk/tests/one-day:
    - replay: {fixture: day.jsonl, timeField: /at}
    - *sums
    - verify: {collection: kiosk/tills, documents: [{till: east, cents: 350}]}
    - verifyQuery:
        query: SELECT id, time(flow_published_at) AS at FROM "kiosk/sales" ORDER BY id;
        rows: [{id: 1, at: "09:00:00"}, {id: 2, at: "10:00:00"}]
  kiosk/tests/uneven:
    - verifyQuery: {query: SELECT 1;, equals: "SELECT 1, 2;"}
--- bad/flow.yaml
tests:
  kiosk/tests/bad:
    - verifyQuery: {query: SELECT 1;}
    - fuzz: {runs: 0}
    - replay: {fixture: nowhere.jsonl, timeField: at}
$ sed 's/\[id, till\]/[id, till, cents]/' "$ROOT/tests/golden/fuzz/kiosk.yaml" > flow.yaml
$ flowsim test one-day --chaos 5
ok    kiosk/tests/one-day
1 passed, 0 failed
$ flowsim test any-day
FAIL  kiosk/tests/any-day, at flow.sim.yaml:5
      flow.sim.yaml:5:7: error[mismatch]: the two queries give different rows
                verifyQuery:
                ^
        the columns are till, cents
        only `query` gives ["a",2]
        only `equals` gives ["a",1]
      found in run 1; to keep it as a test, replace the `fuzz` step with:
        - at: 2025-01-01T00:00:00Z
        - ingest: {collection: kiosk/sales, documents: [{id: 1, cents: 1, till: a}]}
        - ingest: {collection: kiosk/sales, documents: [{id: 1, cents: 1, till: a}]}
0 passed, 1 failed
[1]
$ echo 'assume: {kiosk/sales: {keys: unique}}' >> flow.sim.yaml && flowsim test any-day --chaos 5
ok    kiosk/tests/any-day
1 passed, 0 failed
$ flowsim test uneven
FAIL  kiosk/tests/uneven, at flow.sim.yaml:16
      flow.sim.yaml:16:48: error[sql-error]: `equals` has 2 columns, and `query` has 1
              - verifyQuery: {query: SELECT 1;, equals: "SELECT 1, 2;"}
                                                         ^
        hint: their rows are compared by position, so give both the same columns
0 passed, 1 failed
[1]
$ flowsim test --source bad 2>&1 | grep 'error\['
bad/flow.yaml:3:20: error[bad-value]: a verifyQuery has exactly one of `rows` and `equals`
bad/flow.yaml:4:20: error[wrong-type]: `runs` must be a whole number from 1 to 4294967295, but is `0`, a number
bad/flow.yaml:5:25: error[missing-file]: there is no file bad/nowhere.jsonl
bad/flow.yaml:5:51: error[wrong-type]: `timeField` must be a JSON pointer, such as /paid_at, but is `at`, a string
[1]
