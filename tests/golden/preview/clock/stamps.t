# Stamps rise by a microsecond within an instant, and each collection has its own.
--- flow.yaml
collections:
  t/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: x
          source: t/x
          shuffle: {key: [/id]}
          lambda: SELECT $id, $flow_published_at AS stamp;
        - name: y
          source: t/y
          shuffle: {key: [/id]}
          lambda: SELECT $id, $flow_published_at AS stamp;
--- f.jsonl
{"at": "2025-05-01"}
["t/x", {"id": "x1"}]
["t/x", {"id": "x2"}]
["t/y", {"id": "y1"}]
{"advance": "1us"}
["t/x", {"id": "x3"}]
{"advance": "1s"}
["t/x", {"id": "x4"}]
$ flowsim preview --fixture f.jsonl --output table
id  stamp
--  ------------------------------
x1  2025-05-01T00:00:00.000000000Z
x2  2025-05-01T00:00:00.000001000Z
y1  2025-05-01T00:00:00.000000000Z
x3  2025-05-01T00:00:00.000002000Z
x4  2025-05-01T00:00:01.000001000Z
