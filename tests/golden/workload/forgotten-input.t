# A backfill that lacked its input does not count as done, and never undoes one that had it.
--- w.yaml
name: w
policy: {Interval: {every: 24h}}
tasks: [{name: t, sql: "SELECT count() AS n FROM (SELECT 1 FROM sales UNION ALL SELECT 1 FROM refunds)", publish: {table: totals}}]
--- backfill
flowsim workload backfill w.yaml --from 2025-05-01 --to 2025-05-02 --store db "$@" 2>&1 | grep -o 'note.*'
sqlite3 db 'SELECT n FROM totals'
$ bash backfill
0
$ bash backfill
note[windows-skipped]: skipped 1 window that had already succeeded
0
$ echo '{}' | bash backfill --input sales=-
1
$ bash backfill
note[windows-skipped]: skipped 1 window that had already succeeded
1
