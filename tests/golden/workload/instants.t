# Comparisons with a window's bounds go by the instant, whatever its spelling.
--- seen.jsonl
{"id": "before", "at": "2025-05-01T01:59:59+02:00"}
{"id": "offset", "at": "2025-04-30T19:00:00-05:00"}
{"id": "spaced", "at": "2025-05-01 12:00:00"}
{"id": "seconds", "at": 1746100000}
{"id": "no zone", "at": "2025-05-01T01:00:00"}
{"id": "absent"}
{"id": "end", "at": "2025-05-02T00:00:00.000000Z"}
--- w.yaml
name: w
workflow: {data_windows: true}
policy: {Interval: {every: 24h}}
tasks:
  - name: utc
    sql: &ids SELECT id FROM seen WHERE at >= :__window_start AND :__window_end > at ORDER BY id
  - name: tokyo
    sql: *ids
    settings: {time_zone: Asia/Tokyo}
  - name: literal
    sql: SELECT id FROM seen WHERE at = TIMESTAMP '2025-05-01T09:00:00+09:00'
  - name: listed
    sql: SELECT id FROM seen WHERE at IS :__window_end OR at IN (:__window_start, TIMESTAMP '2025-05-01 12:00') ORDER BY id
$ flowsim workload run w.yaml --input seen=seen.jsonl --window-start 2025-05-01 --window-end 2025-05-02 | jq -r '.task + " " + .row.id'
utc no zone
utc offset
utc seconds
utc spaced
tokyo offset
tokyo seconds
tokyo spaced
literal offset
listed end
listed offset
listed spaced
$ range="--input seen=seen.jsonl --from 2025-05-01 --to 2025-05-02"; flowsim workload backfill w.yaml $range | wc -l
11
$ echo '{"id": "bad", "at": "teatime"}' >> seen.jsonl
$ flowsim workload backfill w.yaml --input seen=seen.jsonl --from 2025-05-01 --to 2025-05-02
w.yaml:6:15: error[sql-error]: `teatime` is not an instant
        sql: &ids SELECT id FROM seen WHERE at >= :__window_start AND :__window_end > at ORDER BY id
                  ^
  in the task utc
  for the window from 2025-05-01T00:00:00Z to 2025-05-02T00:00:00Z
[1]
--- stamped.yaml
name: stamped
workflow: {data_windows: true}
tasks: [{name: t, sql: "SELECT count() AS n FROM seen WHERE _tp_time >= :__window_start AND _tp_time < :__window_end"}]
$ head -n 3 seen.jsonl > some.jsonl
$ flowsim workload run stamped.yaml --input seen=some.jsonl --window-start 2025-05-01 --window-end 2025-05-02 2>&1 | grep -o 'error.*'
error[clock-never-moved]: this reads the clock, which never moved for the rows of `seen`
[1]
$ flowsim workload run stamped.yaml --input seen=some.jsonl --window-start 2025-05-01 --window-end 2025-05-02 --time-field /at | jq .row.n
2
