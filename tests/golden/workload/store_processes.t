# A store stays whole when processes race for it, and when one is killed as it publishes.
$ cp "$ROOT/tests/golden/workload/sql" .
--- w.yaml
name: ticks
policy: {Interval: {every: 1h}}
workflow: {data_windows: true}
tasks:
  - {name: tick, sql: SELECT 1 AS n, publish: {table: ticks, mode: append}}
--- request.json
{"submission_id": "once", "data_window": {"start_unix_millis": 0, "end_unix_millis": 3600000}}
--- big.yaml
name: big
tasks:
  - {name: small, sql: "SELECT :tag AS tag", publish: {table: small}}
  - name: large
    sql: SELECT :tag AS tag, printf('%1000d', n) AS padding FROM numbers
    publish: {table: large}
--- kill.py
"""Runs a command, and kills it once uncommitted rows have reached the store's file."""
import os, subprocess, sys
size = os.path.getsize("big.db")
run = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
while run.poll() is None and os.path.getsize("big.db") == size:
    pass
run.kill()
run.wait()
$ for round in 1 2 3 4 5; do
>   for i in 1 2 3 4; do (flowsim workload run w.yaml --request request.json --store $round.db &> /dev/null || echo failed) & done; wait
>   python3 sql $round.db "SELECT count(*), (SELECT count(*) FROM _flowsim_runs), (SELECT * FROM pragma_integrity_check) FROM ticks"
> done
1|1|ok
1|1|ok
1|1|ok
1|1|ok
1|1|ok
$ for i in 1 2 3; do (flowsim workload backfill w.yaml --from 2025-05-01 --to 2025-05-03 --store s.db &> /dev/null || echo failed) & done; wait
$ python3 sql s.db "SELECT count(*), count(DISTINCT _window_start) FROM ticks" "SELECT count(*) FROM _flowsim_runs"
48|48
48
$ seq 30000 | sed 's/.*/{"n":&}/' > many.jsonl; head -1 many.jsonl > one.jsonl
$ flowsim workload run big.yaml --input numbers=one.jsonl --param tag=1 --store big.db > /dev/null
$ python3 kill.py flowsim workload run big.yaml --input numbers=many.jsonl --param tag=2 --store big.db
$ runs=$(flowsim workload runs --store big.db | wc -l)
> rows=$(python3 sql big.db "SELECT tag FROM small" "SELECT tag, count(*) FROM large GROUP BY tag" "PRAGMA integrity_check")
> case $(echo $runs $rows) in "1 1 1|1 ok" | "2 2 2|30000 ok") echo all or nothing;; *) echo $runs $rows;; esac
all or nothing
$ flowsim workload run big.yaml --input numbers=one.jsonl --param tag=3 --store big.db > /dev/null
$ python3 sql big.db "SELECT tag FROM small" "SELECT tag, count(*) FROM large GROUP BY tag"
3
3|1
