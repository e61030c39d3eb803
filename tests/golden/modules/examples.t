# The two modules among the examples work as `init` says that they will.
# needs: deno pydantic pyright
$ flowsim init loans --template typescript | grep wrote; flowsim init carts --template python | grep wrote
$ for project in loans carts; do (
>   cd $project && flowsim validate --strict && flowsim test --chaos 20 &&
>   flowsim preview --fixture fixture.jsonl --output table
> ) done
$ cd loans && flowsim generate && deno lint --quiet && deno fmt --check --quiet reminders.ts
