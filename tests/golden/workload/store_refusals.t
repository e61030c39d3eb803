# Odd names are quoted, and what is not a store is refused and left as it was.
$ cp "$ROOT/tests/golden/workload/sql" .
--- w.yaml
name: it's
tasks:
  - name: odd
    sql: SELECT 1 AS "a""b", 2 AS "select", 3 AS "é; --", 4 AS rowid
    publish: {table: 'x"; DROP TABLE _flowsim_runs; --', mode: merge, key: ['a"b', select]}
$ for i in 1 2; do flowsim workload run w.yaml --store s.db; done
{"row":{"a\"b":1,"select":2,"é; --":3,"rowid":4},"task":"odd","window_end":null,"window_start":null}
{"row":{"a\"b":1,"select":2,"é; --":3,"rowid":4},"task":"odd","window_end":null,"window_start":null}
$ python3 sql s.db 'SELECT * FROM "x""; DROP TABLE _flowsim_runs; --"' 'SELECT count(*) FROM _flowsim_runs'
1|2|3|4|it's|None|None
2
$ for name in :memory: 'file:s?mode=memory'; do flowsim workload run w.yaml --store $name > /dev/null; ls $name; done
:memory:
file:s?mode=memory
$ sed "s/table: '.*--'/table: _FlowSim_Runs/" w.yaml > bad.yaml; flowsim workload run bad.yaml --store s.db
bad.yaml:5:22: error[bad-table-name]: cannot publish to the table `_FlowSim_Runs`: names that start with `_flowsim` are reserved
        publish: {table: _FlowSim_Runs, mode: merge, key: ['a"b', select]}
                         ^
  hint: choose another name
[1]
$ sed 's/rowid/_Workload/' w.yaml > bad.yaml; flowsim workload run bad.yaml --store s.db
bad.yaml:5:22: error[bad-column-name]: cannot publish the column `_Workload`: the store adds a column of that name
        publish: {table: 'x"; DROP TABLE _flowsim_runs; --', mode: merge, key: ['a"b', select]}
                         ^
  recorded as run 3
  hint: give it another name with AS
[1]
$ sed 's/rowid/"SELECT"/' w.yaml > bad.yaml; flowsim workload run bad.yaml --store s.db
bad.yaml:5:22: error[bad-column-name]: cannot publish the column `SELECT`: SQLite cannot tell it from `select`
        publish: {table: 'x"; DROP TABLE _flowsim_runs; --', mode: merge, key: ['a"b', select]}
                         ^
  recorded as run 4
  hint: give it another name with AS
[1]
$ sed 's/, select]/, nope]/' w.yaml > bad.yaml; flowsim workload run bad.yaml --store s.db
bad.yaml:5:22: error[bad-merge-key]: the merge key `nope` is not a column of the result
        publish: {table: 'x"; DROP TABLE _flowsim_runs; --', mode: merge, key: ['a"b', nope]}
                         ^
  recorded as run 5
  hint: choose `key` from the task's columns: a"b, select, é; --, rowid
[1]
$ mkdir files; cd files; cp ../w.yaml text; echo > byte; cp ../s.db newer; head -c 5000 ../s.db > cut
> python3 ../sql newer <<< 'PRAGMA user_version = 2'
> python3 ../sql foreign <<< 'PRAGMA journal_mode = WAL; CREATE TABLE t (n)'
> cksum * > ../before
$ for file in *; do flowsim workload run ../w.yaml --store $file; done
flowsim: error[not-a-store]: byte is not a flowsim store
  hint: give --store a file that `flowsim workload` made, or a new path for a first run
flowsim: error[store-failed]: cannot use the store cut: database disk image is malformed
  hint: restore it from a copy, or start a new store
flowsim: error[not-a-store]: foreign is not a flowsim store
  hint: give --store a file that `flowsim workload` made, or a new path for a first run
flowsim: error[newer-store]: the store newer has version 2, and this flowsim reads version 1
  hint: upgrade flowsim, or give --store another path
flowsim: error[not-a-store]: text is not a flowsim store
  hint: give --store a file that `flowsim workload` made, or a new path for a first run
[1]
$ for file in *; do flowsim workload runs --store $file 2>&1 | grep -o 'error\[.*\]'; done
error[not-a-store]
error[store-failed]
error[not-a-store]
error[newer-store]
error[not-a-store]
[1]
$ flowsim workload runs --store missing
flowsim: error[missing-file]: there is no store at missing
  hint: `flowsim workload run` and `backfill` create one with --store
[1]
$ cksum * | diff ../before - && echo untouched
untouched
$ cd ..; mkfifo pipe; for path in files pipe nowhere/s.db; do flowsim workload run w.yaml --store $path; done
flowsim: error[not-a-store]: files is not a flowsim store
  hint: give --store a file that `flowsim workload` made, or a new path for a first run
flowsim: error[not-a-store]: pipe is not a flowsim store
  hint: give --store a file that `flowsim workload` made, or a new path for a first run
flowsim: error[store-failed]: cannot use the store nowhere/s.db: unable to open database file
  hint: check that its folder exists, and that you may write to both
[1]
