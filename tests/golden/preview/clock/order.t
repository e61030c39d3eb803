# Within a transaction: priority, then publish order, then the order of the spec.
--- flow.yaml
collections:
  t/log:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using:
        sqlite:
          migrations:
            - CREATE TABLE log (seq INTEGER PRIMARY KEY, what TEXT);
      transforms:
        - name: second
          source: t/x
          shuffle: {key: [/id]}
          lambda: INSERT INTO log VALUES (NULL, 'second ' || $id);
        - name: first
          source: t/x
          shuffle: {key: [/id]}
          lambda: INSERT INTO log VALUES (NULL, 'first ' || $id);
        - name: other
          source: t/y
          shuffle: {key: [/id]}
          lambda: INSERT INTO log VALUES (NULL, 'other ' || $id);
        - name: urgent
          source: t/y
          shuffle: {key: [/id]}
          priority: 1
          lambda: INSERT INTO log VALUES (NULL, 'urgent ' || $id);
--- f.jsonl
["t/x", {"id": "z"}]
["t/y", {"id": "m"}]
["t/x", {"id": "a"}]
$ flowsim preview --fixture f.jsonl --dump-state
{"row":{"seq":1,"what":"urgent m"},"shard":0,"state":"t/log","table":"log"}
{"row":{"seq":2,"what":"second z"},"shard":0,"state":"t/log","table":"log"}
{"row":{"seq":3,"what":"first z"},"shard":0,"state":"t/log","table":"log"}
{"row":{"seq":4,"what":"other m"},"shard":0,"state":"t/log","table":"log"}
{"row":{"seq":5,"what":"second a"},"shard":0,"state":"t/log","table":"log"}
{"row":{"seq":6,"what":"first a"},"shard":0,"state":"t/log","table":"log"}
