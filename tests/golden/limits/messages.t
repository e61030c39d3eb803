# Each limit ends the run, and names its flag.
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
CREATE TABLE hoard (bytes);
--- in.jsonl
["zoo/in", {"id": 1}]
--- read.sql
WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT max(n) FROM c;
$ flowsim preview --fixture in.jsonl --max-steps 5000
read.sql:1:1: error[step-limit]: this SQL ran past the limit of 5000 steps
    WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT max(n) FROM c;
    ^
  in statement 1 of the lambda
  in zoo/out, transform read, at 1970-01-01T00:00:00Z
  the document comes from in.jsonl:1
  hint: look for a recursion that never ends, or raise --max-steps
[1]
--- read.sql
INSERT INTO hoard VALUES (randomblob(9000000));
$ flowsim preview --fixture in.jsonl --max-memory 8MiB
read.sql:1:1: error[memory-limit]: state, pending reads and open transactions outgrew the limit of 8MiB
    INSERT INTO hoard VALUES (randomblob(9000000));
    ^
  in statement 1 of the lambda
  in zoo/out, transform read, at 1970-01-01T00:00:00Z
  the document comes from in.jsonl:1
  hint: keep less state, commit more often, or raise --max-memory
[1]
--- read.sql
SELECT $id;
$ sed -i 's|transforms: .|&{name: again, source: zoo/out, shuffle: {key: [/id]}, lambda: read.sql}, |' flow.yaml
$ flowsim preview --fixture in.jsonl --max-depth 3 >/dev/null
read.sql:1:1: error[depth-limit]: this document is over the limit of 3 hops from an input
    SELECT $id;
    ^
  in statement 1 of the lambda
  in zoo/out, transform again, at 1970-01-01T00:00:00Z
  the document comes from in.jsonl:1
  hint: make the loop end, with a WHERE or a partition selector, or raise --max-depth
[1]
