# A document is checked against its schema, and blamed at its own line within an array.
--- in.json
[
  {"parcel": "p", "depot": "d", "kilos": 1},
  {"parcel": "q", "depot": "d", "kilos": "2"}
]
$ flowsim preview --source $ROOT/specs/window --input post/parcels=in.json
in.json:3:3: error[schema-violation]: /kilos is "2", but must be an integer
      {"parcel": "q", "depot": "d", "kilos": "2"}
      ^
  schema: $ROOT/specs/window/flow.yaml:11
  hint: change the value, or the schema if the value is right
[1]
