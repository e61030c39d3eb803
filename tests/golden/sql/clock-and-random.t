# 'now' is the simulated clock, and random() follows --seed across restarts.
--- flow.yaml
collections:
  zoo/in:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties:
        id: {type: integer}
        name: {type: string}
  zoo/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: read, source: zoo/in, shuffle: {key: [/id]}, lambda: read.sql}]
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
