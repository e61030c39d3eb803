# The clock starts in 1970 unless an instant comes first, and never goes back.
$ cp $ROOT/tests/golden/preview/oven.yaml flow.yaml
--- f.jsonl
["bake/loaves", {"id": "rye"}]
$ flowsim preview --fixture f.jsonl --drain --output table
id   now                  went
\---  -------------------  ----
rye  1970-01-01 00:00:00  in
rye  1970-01-01 01:00:00  out
$ flowsim preview --fixture f.jsonl --start 2025-05-01 --drain --output table
id   now                  went
\---  -------------------  ----
rye  2025-05-01 00:00:00  in
rye  2025-05-01 01:00:00  out
$ flowsim preview --fixture f.jsonl --until 2025-05-01 > /dev/null
flowsim: error[clock-not-started]: --until: the clock has been running from 1970, and a jump to 2025-05-01T00:00:00Z would expire everything
  hint: set the start first, with an `at` before any document or `advance`; outside a test, --start does it too
[1]
--- late.jsonl
{"advance": "1s"}
{"at": "2025-05-01"}
$ flowsim preview --fixture late.jsonl
late.jsonl:2:1: error[clock-not-started]: the clock has been running from 1970, and a jump to 2025-05-01T00:00:00Z would expire everything
    {"at": "2025-05-01"}
    ^
  hint: set the start first, with an `at` before any document or `advance`; outside a test, --start does it too
[1]
--- back.jsonl
{"at": "2025-05-02"}
{"at": "2025-05-02"}
{"at": "2025-05-01"}
$ flowsim preview --fixture back.jsonl
back.jsonl:3:1: error[clock-backwards]: 2025-05-01T00:00:00Z is in the past: the clock is at 2025-05-02T00:00:00Z
    {"at": "2025-05-01"}
    ^
  hint: name a later instant
[1]
$ flowsim preview --fixture back.jsonl --start 2025-06-01
back.jsonl:1:1: error[clock-backwards]: 2025-05-02T00:00:00Z is in the past: the clock is at 2025-06-01T00:00:00Z
    {"at": "2025-05-02"}
    ^
  hint: name a later instant
[1]
