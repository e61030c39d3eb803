# A derived document is held to --max-document, as it is emitted and once it is combined.
--- flow.yaml
collections:
  mill/orders: {key: [/id], schema: {type: object, properties: {id: {type: integer}, size: {type: integer}}}}
  mill/rolls:
    key: [/id]
    schema: {type: object, reduce: {strategy: merge}, properties: {id: {type: integer}, paper: {type: array, reduce: {strategy: append}}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: roll, source: mill/orders, shuffle: any, lambda: "SELECT $id, json_array(hex(zeroblob($size))) AS paper;"}]
--- try
printf '["mill/orders", {"id": 1, "size": %s}]\n' "$@" >in.jsonl
flowsim preview --fixture in.jsonl --max-document 1KiB >out.jsonl && wc -l <out.jsonl
$ bash try 300 300
2
$ bash try 300 600
flow.yaml:8:77: error[document-limit]: a derived document of 1221B is over the limit of 1KiB
          transforms: [{name: roll, source: mill/orders, shuffle: any, lambda: "SELECT $id, json_array(hex(zeroblob($size))) AS paper;"}]
                                                                                ^
  in statement 1 of the lambda
  in mill/rolls, transform roll, at 1970-01-01T00:00:00Z
  the document comes from in.jsonl:2
  hint: publish less in one document; --max-document moves the limit here, not in Flow
[1]
$ bash try 300 300 300
flow.yaml:8:20: error[document-limit]: a derived document of 1224B is over the limit of 1KiB
          transforms: [{name: roll, source: mill/orders, shuffle: any, lambda: "SELECT $id, json_array(hex(zeroblob($size))) AS paper;"}]
                       ^
  in mill/rolls, transform roll, at 1970-01-01T00:00:00Z
  its last document comes from in.jsonl:3
  hint: publish less in one document; --max-document moves the limit here, not in Flow
[1]
