# SQL reaches no file or extension, and cannot end the transaction.
$ cp "$ROOT/tests/golden/sql/probe.yaml" flow.yaml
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
[1]
$ ls
flow.yaml
read.sql
