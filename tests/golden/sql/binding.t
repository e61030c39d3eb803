# The SQLite type that each JSON value is bound as.
--- flow.yaml
collections:
  zoo/in:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties:
        id: {type: integer}
        any: {}
        legs: {type: [integer, "null"], default: 4}
        count: {type: string, format: integer}
        mass: {type: string, format: number}
        chip: {type: string, contentEncoding: base64}
  zoo/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: read, source: zoo/in, shuffle: {key: [/id]}, lambda: read.sql}]
--- in.jsonl
["zoo/in", {"id": 1, "any": true, "count": "12", "mass": "2.5", "chip": "AP8="}]
["zoo/in", {"id": 2, "any": {"b": 1, "a": [2]}, "legs": null, "count": "99999999999999999999", "chip": "!"}]
["zoo/in", {"id": 3, "any": 1.0, "mass": "-Infinity"}]
["zoo/in", {"id": 4, "any": "", "mass": "NaN"}]
--- read.sql
SELECT $id, quote($any) AS any, $legs, typeof($count) AS count, $mass, typeof($chip) AS chip;
$ flowsim preview --fixture in.jsonl | sed 's/"_meta":{[^}]*},//'
{"any":"1","chip":"blob","count":"integer","id":1,"legs":4,"mass":2.5}
{"any":"'{\"a\":[2],\"b\":1}'","chip":"text","count":"text","id":2,"legs":null,"mass":null}
{"any":"1.0","chip":"null","count":"null","id":3,"legs":4,"mass":"-inf"}
{"any":"''","chip":"null","count":"null","id":4,"legs":4,"mass":null}
--- read.sql
SELECT $id, $flow_published_at;
$ flowsim preview --fixture in.jsonl --start 2025-01-02 | sed 's/"_meta":{[^}]*},//'
{"flow_published_at":"2025-01-02T00:00:00.000000000Z","id":1}
{"flow_published_at":"2025-01-02T00:00:00.000001000Z","id":2}
{"flow_published_at":"2025-01-02T00:00:00.000002000Z","id":3}
{"flow_published_at":"2025-01-02T00:00:00.000003000Z","id":4}
--- in.jsonl
["zoo/in", {"id": 1, "any": 9223372036854775808}]
--- read.sql
SELECT $id, $any;
$ flowsim preview --fixture in.jsonl
read.sql:1:13: error[integer-too-large]: 9223372036854775808 is too large for an INTEGER of SQLite
    SELECT $id, $any;
                ^
  in statement 1 of the lambda
  in zoo/out, transform read, at 1970-01-01T00:00:00Z
  the document comes from in.jsonl:1
  hint: carry such numbers as strings
[1]
