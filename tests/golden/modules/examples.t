# The two modules among the examples work as `init` says that they will.
# needs: deno pydantic pyright
$ flowsim init loans --template typescript | grep wrote; flowsim init carts --template python | grep wrote
wrote loans/flow.sim.yaml
wrote loans/flow.yaml
wrote loans/reminders.ts
wrote loans/fixture.jsonl
wrote carts/abandoned.py
wrote carts/flow.sim.yaml
wrote carts/flow.yaml
wrote carts/fixture.jsonl
$ for project in loans carts; do (
>   cd $project && flowsim validate --strict && flowsim test --chaos 20 &&
>   flowsim preview --fixture fixture.jsonl --output table
> ) done
0 errors, 0 warnings
ok    library/tests/a-book-that-never-comes-back-has-a-reminder
ok    library/tests/a-reminder-comes-after-exactly-two-weeks
ok    library/tests/a-returned-book-is-forgotten
      ran on one shard, since `verifyState` would see a row for each shard of library/reminders
3 passed, 0 failed
loan  book         books_out  reader  sent_at
----  -----------  ---------  ------  ------------------------
   1  Tide Tables          2  r1      2025-03-17T10:00:00.000Z
   3  Star Charts          2  r1      2025-03-19T10:00:00.000Z
0 errors, 0 warnings
ok    store/tests/a-paid-cart-is-not-abandoned
      ran on one shard, since `verifyState` would see a row for each shard of store/abandoned
ok    store/tests/all-of-an-unpaid-cart-is-abandoned
ok    store/tests/each-edit-starts-the-half-hour-again
3 passed, 0 failed
cart  last_edit  cents  noticed_at
----  ---------  -----  -------------------------
c2            2    900  2025-03-03T10:30:00+00:00
c1            4    750  2025-03-03T10:50:00+00:00
$ cd loans && flowsim generate && deno lint --quiet && deno fmt --check --quiet reminders.ts
wrote flow_generated/typescript/library/reminders.ts
wrote deno.json
