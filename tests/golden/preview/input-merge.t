# --input files play in turn, or merged by --time-field with ties in flag order.
--- flow.yaml
collections:
  t/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using:
        sqlite:
          migrations:
            - CREATE TABLE log (turn INTEGER PRIMARY KEY);
      transforms:
        - name: x
          source: t/x
          shuffle: {key: [/id]}
          lambda: INSERT INTO log VALUES (NULL); SELECT $id, last_insert_rowid() AS turn, CURRENT_TIMESTAMP AS now;
        - name: y
          source: t/y
          shuffle: {key: [/id]}
          lambda: INSERT INTO log VALUES (NULL); SELECT $id, last_insert_rowid() AS turn, CURRENT_TIMESTAMP AS now;
--- x.jsonl
{"id": "x1", "at": "2025-05-01 06:00"}
{"id": "x2", "at": "2025-05-01 08:00"}
--- y.json
[{"id": "y1", "ts": 1746082800}, {"id": "y2", "ts": 1746086400000}]
$ flowsim preview --input t/y=y.json --input t/x=x.jsonl --output table
id  now                  turn
--  -------------------  ----
y1  1970-01-01 00:00:00     1
y2  1970-01-01 00:00:00     2
x1  1970-01-01 00:00:00     3
x2  1970-01-01 00:00:00     4
$ flowsim preview --input t/y=y.json --input t/x=x.jsonl --time-field /at --time-field t/y=/ts --output table
id  now                  turn
--  -------------------  ----
x1  2025-05-01 06:00:00     1
y1  2025-05-01 07:00:00     2
x2  2025-05-01 08:00:00     4
y2  2025-05-01 08:00:00     3
$ flowsim preview --input t/y=y.json --time-field /at
y.json:1:2: error[bad-time-field]: this document has no /at
    [{"id": "y1", "ts": 1746082800}, {"id": "y2", "ts": 1746086400000}]
     ^
  hint: --time-field needs a time in every document of the collection
[1]
$ seq -f '{"id": "%g"}' 2001 | flowsim preview --input t/x=- --output pairs | grep -n commit
1001:{"commit":true}
2002:{"commit":true}
2004:{"commit":true}
