# A deletion that holds only its key lacks the field that the transform shuffles on. One shard hides
# that, so the run says it. A null is a key like any other. Tests share one warning, and still pass.
# A default stands for an absent key, except in a deletion. A transform that only reads the state
# needs its key too.
--- flow.yaml
collections:
  inn/stays:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties:
        id: {type: integer}
        room: {type: [integer, "null"]}
        _meta: {type: object, properties: {op: {type: string}}}
  inn/guests:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE stays (id INTEGER PRIMARY KEY);"]}}
      transforms:
        - name: keep
          source: inn/stays
          shuffle: {key: [/room]}
          lambda: REPLACE INTO stays VALUES ($id);
        - name: stateless
          source: inn/stays
          shuffle: {key: [/room]}
          lambda: SELECT $id WHERE $id < 0;
tests:
  inn/tests/a:
    - ingest: {collection: inn/stays, documents: [{id: 1, room: 4}, {id: 2}]}
    - verify: {collection: inn/guests, documents: []}
  inn/tests/b:
    - ingest: {collection: inn/stays, documents: [{id: 3}, {id: 4}]}
    - verify: {collection: inn/guests, documents: []}
--- in.jsonl
["inn/stays", {"id": 1, "room": 4}]
["inn/stays", {"id": 2, "room": null}]
["inn/stays", {"id": 3}]
["inn/stays", {"id": 1, "_meta": {"op": "d"}}]
$ flowsim preview --fixture in.jsonl
flow.yaml:19:20: warning[shuffle-key-missing]: keep keeps state, and read 2 documents without the shuffle key /room
              shuffle: {key: [/room]}
                       ^
  such documents all go to one shard, whichever holds their rows
  the first comes from in.jsonl:3
  hint: shuffle on a field that every document has, such as the source's key
$ sed 2q in.jsonl | flowsim preview --fixture -
$ flowsim test --chaos 3
ok    inn/tests/a
ok    inn/tests/b
flow.yaml:19:20: warning[shuffle-key-missing]: keep keeps state, and read 3 documents without the shuffle key /room
              shuffle: {key: [/room]}
                       ^
  such documents all go to one shard, whichever holds their rows
  the first comes from flow.yaml:27 (document 2)
  hint: shuffle on a field that every document has, such as the source's key
2 passed, 0 failed
$ sed 's/"null"\]}/"null"], default: 0}/' flow.yaml > default.yaml
$ flowsim preview --source default.yaml --fixture in.jsonl 2>&1 | grep 'warning\|first'
default.yaml:19:20: warning[shuffle-key-missing]: keep keeps state, and read 1 document without the shuffle key /room
  the first comes from in.jsonl:4
$ sed 's/WHERE $id < 0/FROM stays WHERE id = -$id/' flow.yaml > reads.yaml
$ flowsim preview --source reads.yaml --fixture in.jsonl 2>&1 | grep warning
reads.yaml:19:20: warning[shuffle-key-missing]: keep keeps state, and read 2 documents without the shuffle key /room
reads.yaml:23:20: warning[shuffle-key-missing]: stateless keeps state, and read 2 documents without the shuffle key /room
