# 'now' is the simulated clock, and random() follows --seed across restarts.
$ cp "$ROOT/tests/golden/sql/probe.yaml" flow.yaml
--- in.jsonl
["zoo/in", {"id": 1}]
{"advance": "90m"}
["zoo/in", {"id": 2}]
--- read.sql
SELECT $id, datetime('now', 'localtime') AS at;
$ TZ=Asia/Tokyo flowsim preview --fixture in.jsonl --start 2025-01-02 | sed 's/"_meta":{[^}]*},//'
{"at":"2025-01-02 00:00:00","id":1}
{"at":"2025-01-02 01:30:00","id":2}
--- read.sql
SELECT $id, random() AS r;
$ flowsim preview --fixture in.jsonl >first
$ flowsim preview --fixture in.jsonl --sessions 1,-1 | cmp - first
$ flowsim preview --fixture in.jsonl --seed 1 | cmp -s - first
[1]
