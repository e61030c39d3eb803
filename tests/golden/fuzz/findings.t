# A finding, its formats, the test that it saves, and the ways to silence it.
--- assumed.yaml
assume:
  kiosk/sales: {schema: {required: [cents]}}
--- mistaken.yaml
assume:
  kiosk/sale: {keys: unique}
  kiosk/sales: {keys: distinct, shema: {}}
--- impossible.yaml
assume:
  kiosk/sales: {schema: {properties: {id: {minimum: 5, maximum: 4}}}}
$ cp "$ROOT/tests/golden/fuzz/kiosk.yaml" flow.yaml
$ flowsim fuzz --runs 20
flow.yaml:26:19: error[task-fails]: valid input stops kiosk/tills: /cents is null, but must be an integer
              lambda: SELECT $till, $cents;
                      ^
  schema: flow.yaml:19
  in statement 1 of the lambda
  $cents was NULL, since the document read has no /cents
  in kiosk/tills, transform add, at 2025-01-01T00:00:00Z
  the document comes from step 2 of the test
  hint: change the value, or the schema if the value is right; if production never sends such input, say so under `assume` in the side file

  kiosk/fuzz/tills-task-fails-at-flow.yaml-26:
    - at: 2025-01-01T00:00:00Z
    - ingest: {collection: kiosk/sales, documents: [{id: 1, till: a}]}
    - advance: 1s
    - verifyQuery:
        query: |
          SELECT flow_document FROM "kiosk/tills" WHERE false;
        rows: []

20 histories, 1 finding
[1]
$ for jobs in 1 4; do flowsim fuzz --runs 20 --seed 7 --jobs $jobs > $jobs.txt; done; cmp 1.txt 4.txt
$ flowsim fuzz --runs 20 --format json | jq -r '.histories, (.diagnostics[] | .code, .test)'
20
task-fails
kiosk/fuzz/tills-task-fails-at-flow.yaml-26:
  - at: 2025-01-01T00:00:00Z
  - ingest: {collection: kiosk/sales, documents: [{id: 1, till: a}]}
  - advance: 1s
  - verifyQuery:
      query: |
        SELECT flow_document FROM "kiosk/tills" WHERE false;
      rows: []

[1]
$ flowsim fuzz --runs 20 --format github | cut -c1-60
::error file=flow.yaml,line=26,col=19,title=task-fails::vali
20 histories, 1 finding
[1]
$ flowsim fuzz --runs 20 --allow task-fails
20 histories, 0 findings
$ flowsim fuzz --allow task-fail
flowsim: error[usage]: --allow: `task-fail` is not the code of a finding
  hint: did you mean `task-fails`?
[2]
$ flowsim fuzz --runs 20 --save > /dev/null; flowsim fuzz --runs 20 --save > /dev/null; cat flow.sim.yaml
saved 1 test in flow.sim.yaml
tests:
  kiosk/fuzz/tills-task-fails-at-flow.yaml-26:
    - at: 2025-01-01T00:00:00Z
    - ingest: {collection: kiosk/sales, documents: [{id: 1, till: a}]}
    - advance: 1s
    - verifyQuery:
        query: |
          SELECT flow_document FROM "kiosk/tills" WHERE false;
        rows: []
$ flowsim test | tail -1
0 passed, 1 failed
[1]
$ cp assumed.yaml flow.sim.yaml && flowsim fuzz --runs 20 && flowsim bundle | jq -c keys
20 histories, 0 findings
["collections"]
$ cp mistaken.yaml flow.sim.yaml && flowsim fuzz 2>&1 | grep 'error\['
flow.sim.yaml:2:3: error[unknown-collection]: kiosk/sale is neither defined nor read by any transform
flow.sim.yaml:3:23: error[bad-value]: `keys` cannot be `distinct`
flow.sim.yaml:3:33: error[unknown-key]: `kiosk/sales` has no key `shema`
[1]
$ cp impossible.yaml flow.sim.yaml && flowsim fuzz 2>&1 | grep 'error\['
flow.yaml:8:13: error[cannot-generate]: no valid document of kiosk/sales could be made, for want of a value for /id
[1]
$ rm flow.sim.yaml && cat assumed.yaml >> flow.yaml && flowsim validate 2>&1 | grep publishable
flow.yaml:28:3: warning[not-publishable]: `assume` is flowsim's own, and flowctl will reject this file
