# A parameter names a projection of the source, and a bare one names its column.
--- flow.yaml
collections:
  zoo/in:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties:
        id: {type: integer}
        pen: {type: object, properties: {row: {type: integer}}}
        fed-at: {type: string}
        keeper name: {type: string}
        v1.2: {type: string}
  zoo/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: read, source: zoo/in, shuffle: {key: [/id]}, lambda: read.sql}]
--- in.jsonl
["zoo/in", {"id": 1, "pen": {"row": 7}, "fed-at": "noon", "keeper name": "k", "v1.2": "x"}]
--- read.sql
SELECT :id, $pen$row, @fed_at, $keeper_name, $p::(v1.2), $id * 2;
$ flowsim preview --fixture in.jsonl | sed 's/"_meta":{[^}]*},//'
{"$id * 2":2,"fed-at":"noon","id":1,"keeper name":"k","pen/row":7,"v1.2":"x"}
--- read.sql
SELECT $ID, $pen$rwo;
SELECT ?;
SELECT $p::(fed_at);
$ flowsim validate
read.sql:1:8: error[unknown-parameter]: $ID is not a field of zoo/in
    SELECT $ID, $pen$rwo;
           ^
  hint: did you mean $id? Otherwise declare it in the source's schema
read.sql:1:13: error[unknown-parameter]: $pen$rwo is not a field of zoo/in
    SELECT $ID, $pen$rwo;
                ^
  hint: did you mean $pen$row? Otherwise declare it in the source's schema
read.sql:2:8: error[unknown-parameter]: a parameter needs a name
    SELECT ?;
           ^
  hint: name a field of the source, such as $id
read.sql:3:8: error[unknown-parameter]: $p::(fed_at) is not a field of zoo/in
    SELECT $p::(fed_at);
           ^
  hint: did you mean $fed_at? Otherwise declare it in the source's schema
4 errors, 0 warnings
[1]
