# Backfills skip what has succeeded, and a rerun picks up late rows.
--- w.yaml
name: meters
workflow: {data_windows: true}
policy: {Cron: {expression: "0 0 * * *"}}
tasks:
  - name: total
    sql: SELECT sum(kwh) * :rate AS cost FROM reads WHERE at >= :__window_start AND at < :__window_end
    publish: {table: costs}
  - name: doubled
    sql: SELECT cost * 2 AS cost FROM total
    publish: {table: doubles}
--- reads.jsonl
{"kwh": 1, "at": "2025-05-01T10:00:00Z"}
{"kwh": 2, "at": "2025-05-02T10:00:00Z"}
--- w
flowsim workload "$@" --input reads=reads.jsonl --store s.db > /dev/null
sqlite3 s.db "SELECT group_concat(cost) FROM (SELECT cost FROM costs ORDER BY _window_start);
  SELECT group_concat(cost) FROM (SELECT cost FROM doubles ORDER BY _window_start)"
$ sh w backfill w.yaml --from 2025-05-01 --to 2025-05-03 --param rate=10
10,20
20,40
$ echo '{"kwh": 5, "at": "2025-05-01T11:00:00Z"}' >> reads.jsonl
$ sh w backfill w.yaml --from 2025-05-01 --to 2025-05-03 --param rate=10
flowsim: note[windows-skipped]: skipped 2 windows that had already succeeded
10,20
20,40
$ sh w rerun w.yaml --run 1 --task doubled
10,20
120,40
$ sh w rerun w.yaml --run 1
60,20
120,40
$ sh w backfill w.yaml --from 2025-05-01 --to 2025-05-03 --param rate=1
6,2
12,4
$ flowsim workload runs --store s.db | sed -n 3p
{"id":3,"status":"succeeded","window_end":"2025-05-02T00:00:00.000Z","window_start":"2025-05-01T00:00:00.000Z","workload":"meters","revision":1,"parameters":{"rate":10},"submission_id":null,"rerun_of":1,"tasks":["doubled"],"error":null}
$ flowsim workload rerun w.yaml --run 1 --task dubled --store s.db
flowsim: error[unknown-task]: there is no task `dubled`
  hint: did you mean `doubled`?
[1]
$ flowsim workload rerun w.yaml --run 99 --store s.db
flowsim: error[unknown-run]: s.db has no run 99
  hint: list them with `flowsim workload runs`
[1]
$ printf 'name: pair\ntasks: [{name: a, sql: SELECT 1 AS n, publish: &t {table: t}}, {name: b, sql: SELECT 2 AS n, publish: *t}]' > pair.yaml
$ flowsim workload run pair.yaml --store p.db > /dev/null; flowsim workload rerun pair.yaml --run 1 --task a --store p.db > /dev/null
$ sqlite3 p.db "SELECT n FROM t ORDER BY n"
1
2
