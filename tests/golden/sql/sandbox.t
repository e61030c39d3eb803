# SQL reaches no file or extension, and cannot end the transaction.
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
      using: {sqlite: {}}
      transforms: [{name: read, source: zoo/in, shuffle: {key: [/id]}, lambda: read.sql}]
--- read.sql
ATTACH 'other.db' AS other;
VACUUM INTO 'copy.db';
SELECT load_extension('none');
COMMIT;
PRAGMA writable_schema = ON;
$ flowsim validate 2>&1 | grep error
read.sql:1:1: error[sql-refused]: SQL cannot open other databases
read.sql:2:1: error[sql-refused]: SQL cannot VACUUM: it runs inside a transaction, with no file
read.sql:3:1: error[sql-refused]: SQL cannot load extensions
read.sql:4:1: error[sql-refused]: SQL cannot begin or end a transaction: it already runs inside one
read.sql:5:1: error[sql-refused]: SQL cannot set PRAGMA writable_schema
5 errors, 0 warnings
$ ls
flow.yaml
read.sql
