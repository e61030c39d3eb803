# Wherever SQL can be written, it reaches no file and no extension.
--- catalog.in
collections:
  t/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["MIGRATION"]}}
      transforms: [{name: read, source: t/in, shuffle: any, lambda: "LAMBDA"}]
tests:
  t/probe:
    - seedState: {collection: t/out, sql: "SEED"}
    - verifyState: {collection: t/out, query: "QUERY", rows: [{}]}
--- everywhere.sh
refusal() { echo "$1: $(flowsim "${@:2}" 2>&1 | grep -om1 'sql-refused\|query-syntax\|sql-error\|bad-query')"; }
for place in MIGRATION LAMBDA SEED QUERY none; do
  sed -E "s/$place/$1/; s/MIGRATION|LAMBDA|SEED|QUERY/SELECT 1;/" catalog.in > flow.yaml
  [[ $place == none ]] || refusal "test $place" test
done
flowsim test | tail -n 1
echo "$1" > probe.sql
refusal preview preview --fixture /dev/null --seed-state probe.sql
refusal query query --file probe.sql
echo "{name: w, tasks: [{name: t, sql: \"$1\"}]}" > workload.yaml
refusal workload workload run workload.yaml
$ bash everywhere.sh "ATTACH 'stolen.db' AS other;"
test MIGRATION: sql-refused
test LAMBDA: sql-refused
test SEED: sql-refused
test QUERY: sql-refused
1 passed, 0 failed
preview: sql-refused
query: query-syntax
workload: query-syntax
$ bash everywhere.sh "VACUUM INTO 'stolen.db';"
test MIGRATION: sql-refused
test LAMBDA: sql-refused
test SEED: sql-refused
test QUERY: sql-refused
1 passed, 0 failed
preview: sql-refused
query: query-syntax
workload: query-syntax
$ bash everywhere.sh "SELECT load_extension('stolen');"
test MIGRATION: sql-refused
test LAMBDA: sql-refused
test SEED: sql-refused
test QUERY: sql-refused
1 passed, 0 failed
preview: sql-refused
query: sql-refused
workload: sql-refused
$ flowsim query "SELECT max(load_extension('stolen')) FROM tumble(s, 1m) GROUP BY window_end" 2>&1 | sed -n 1p
<query>:1:12: error[sql-refused]: SQL cannot load extensions
[1]
$ ls
catalog.in
everywhere.sh
flow.yaml
probe.sql
workload.yaml
