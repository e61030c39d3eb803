# A time in the past leaves the clock alone, and one that cannot be read is an error.
$ cp $ROOT/tests/golden/preview/oven.yaml flow.yaml
--- f.jsonl
["bake/loaves", {"id": "rye", "at": "2025-05-01T06:00:00Z"}]
["bake/loaves", {"id": "bun", "at": "2025-05-01T05:00:00Z"}]
["bake/loaves", {"id": "spelt", "at": "2025-05-01T09:30:00+02:00"}]
$ flowsim preview --fixture f.jsonl --time-field /at --drain --output table
id     now                  went
-----  -------------------  ----
bun    2025-05-01 06:00:00  in
rye    2025-05-01 06:00:00  in
bun    2025-05-01 07:00:00  out
rye    2025-05-01 07:00:00  out
spelt  2025-05-01 07:30:00  in
spelt  2025-05-01 08:30:00  out
f.jsonl:2:1: note[time-in-the-past]: published 1 document at the clock, which had passed the time field
  hint: sort the input by time to replay it exactly
$ flowsim preview --fixture f.jsonl --time-field /id
f.jsonl:1:1: error[bad-time-field]: /id is "rye", which is not an instant
    ["bake/loaves", {"id": "rye", "at": "2025-05-01T06:00:00Z"}]
    ^
  hint: write it as 2024-06-01T10:00:00Z, as 2024-06-01, or as Unix seconds
[1]
$ flowsim preview --fixture f.jsonl --time-field at
flowsim: error[usage]: --time-field: `at` is not a JSON pointer, such as /created_at
  hint: did you mean `/at`?
[2]
--- read.jsonl
{"id": "rye", "_meta": {"uuid": "7545a800-1dda-11b2-8000-071353030311"}}
$ flowsim preview --input bake/loaves=read.jsonl --time-field /_meta/uuid --drain --output table
id   now                  went
\---  -------------------  ----
rye  1970-01-01 01:00:00  in
rye  1970-01-01 02:00:00  out
