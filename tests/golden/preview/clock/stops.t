# A move stops at each due time, its target included: rye is out before bun goes in.
$ cp $ROOT/tests/golden/preview/oven.yaml flow.yaml
--- f.jsonl
["bake/loaves", {"id": "rye"}]
{"advance": "20m"}
["bake/loaves", {"id": "spelt"}]
{"advance": "40m"}
["bake/loaves", {"id": "bun"}]
{"advance": "1day"}
$ flowsim preview --fixture f.jsonl --output table
id     now                  went
-----  -------------------  ----
rye    1970-01-01 00:00:00  in
spelt  1970-01-01 00:20:00  in
rye    1970-01-01 01:00:00  out
bun    1970-01-01 01:00:00  in
spelt  1970-01-01 01:20:00  out
bun    1970-01-01 02:00:00  out
