# A deferred foreign key must hold at each commit.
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
      using: {sqlite: {migrations: [tables.sql]}}
      transforms: [{name: read, source: zoo/in, shuffle: {key: [/id]}, lambda: read.sql}]
--- tables.sql
CREATE TABLE pens (id PRIMARY KEY);
CREATE TABLE moves (pen REFERENCES pens DEFERRABLE INITIALLY DEFERRED);
--- in.jsonl
["zoo/in", {"id": 1}]
["zoo/in", {"id": 2}]
--- read.sql
INSERT INTO pens VALUES ($id) RETURNING id;
INSERT INTO moves VALUES (2);
$ flowsim preview --fixture in.jsonl | sed 's/"_meta":{[^}]*},//'
{"id":1}
{"id":2}
$ flowsim preview --fixture in.jsonl --commit-every 1
flow.yaml:15:20: error[sql-error]: FOREIGN KEY constraint failed at commit
          transforms: [{name: read, source: zoo/in, shuffle: {key: [/id]}, lambda: read.sql}]
                       ^
  a row of moves has no parent in pens, at the end of a transaction
  in zoo/out, transform read, at 1970-01-01T00:00:00Z
  its last document comes from in.jsonl:1
  hint: a deferred key must hold again by the end of each transaction
[1]
