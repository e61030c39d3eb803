# How rows become documents.
--- flow.yaml
collections:
  zoo/in:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties:
        id: {type: integer}
        tags: {type: array}
  zoo/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: read, source: zoo/in, shuffle: {key: [/id]}, lambda: read.sql}]
--- in.jsonl
["zoo/in", {"id": 1, "tags": ["x"]}]
--- read.sql
SELECT 1 AS id, NULL AS none, 6e2 AS whole, -9e999 AS low, x'00ff' AS bytes, 1 AS dup, 2 AS dup;
SELECT 2 AS id, '[1]' AS parsed, ' [1]' AS spaced, '{no}' AS broken, json('true') AS scalar;
SELECT JSON_object('id', 3, 'text', $tags, 'nested', json($tags));
SELECT 4 AS id, json($tags);
SELECT '{"id": 5}' AS json_doc;
SELECT 6 AS id WHERE false;
$ flowsim preview --fixture in.jsonl | sed 's/"_meta":{[^}]*},//'
{"bytes":"AP8=","dup":2,"id":1,"low":"-inf","none":null,"whole":600.0}
{"broken":"{no}","id":2,"parsed":[1],"scalar":"true","spaced":" [1]"}
{"id":3,"nested":["x"],"text":"[\"x\"]"}
{"id":4,"json($tags)":["x"]}
{"id":5}
--- read.sql
SELECT json(NULL);
$ flowsim preview --fixture in.jsonl
read.sql:1:1: error[not-a-document]: a document is an object, and this is null
    SELECT json(NULL);
    ^
  in statement 1 of the lambda
  in zoo/out, transform read, at 1970-01-01T00:00:00Z
  the document comes from in.jsonl:1
[1]
--- read.sql
SELECT $id, CAST(x'ff' AS TEXT) AS name;
$ flowsim preview --fixture in.jsonl
read.sql:1:1: error[bad-encoding]: the text in column `name` is not UTF-8
    SELECT $id, CAST(x'ff' AS TEXT) AS name;
    ^
  in statement 1 of the lambda
  in zoo/out, transform read, at 1970-01-01T00:00:00Z
  the document comes from in.jsonl:1
  hint: leave it as a BLOB, which is published as base64
[1]
