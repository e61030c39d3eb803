# What lasts until a commit ends with one, although most commits are only logical.
--- flow.yaml
collections:
  zoo/out:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}}}
    derive:
      using:
        sqlite:
          migrations:
            - |
              PRAGMA defer_foreign_keys = ON;
              CREATE TABLE pens (id INTEGER PRIMARY KEY);
              CREATE TABLE goats (pen INTEGER REFERENCES pens);
      transforms:
        - name: house
          source: zoo/in
          shuffle: any
          lambda: |
            INSERT INTO goats VALUES ($id);
            INSERT INTO pens VALUES ($id);
$ echo '["zoo/in", {"id": 1}]' | flowsim preview --fixture -
flow.yaml:18:13: error[sql-error]: FOREIGN KEY constraint failed
                INSERT INTO goats VALUES ($id);
                ^
  in statement 1 of the lambda
  in zoo/out, transform house, at 1970-01-01T00:00:00Z
  the document comes from <stdin>:1
[1]
