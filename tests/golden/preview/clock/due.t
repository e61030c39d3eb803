# A read is due one delay after publication, and not a microsecond sooner.
$ cp $ROOT/tests/golden/preview/oven.yaml flow.yaml
--- f.jsonl
{"at": "2025-05-01 06:00"}
["bake/loaves", {"id": "rye"}]
$ flowsim preview --fixture f.jsonl --advance "59m 59s 999999us" --output table
id   now                  went
\---  -------------------  ----
rye  2025-05-01 06:00:00  in
flowsim: note[pending-reads]: 1 delayed read still pending; the next is due at 2025-05-01T07:00:00Z
  hint: run them with --advance, --until or --drain
$ flowsim preview --fixture f.jsonl --advance 1h --output table
id   now                  went
\---  -------------------  ----
rye  2025-05-01 06:00:00  in
rye  2025-05-01 07:00:00  out
$ flowsim preview --fixture f.jsonl --until 2025-05-01T09:00:00+02:00 --output table
id   now                  went
\---  -------------------  ----
rye  2025-05-01 06:00:00  in
rye  2025-05-01 07:00:00  out
