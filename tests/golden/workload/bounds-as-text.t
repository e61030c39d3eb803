# A function of a bound is text or a number, and compares as one. An instant stays one in later tasks.
--- milk.jsonl
{"at": "2025-06-01T05:00:00Z", "sec": 1748754000, "litres": 100}
--- w.yaml
name: dairy
workflow: {data_windows: true}
tasks:
  - {name: text, sql: "SELECT 1 FROM milk WHERE at >= datetime(:__window_start) AND at < :__window_end"}
  - {name: number, sql: "SELECT 1 FROM milk WHERE at >= unixepoch(:__window_start) AND at < :__window_end"}
  - {name: through, sql: "SELECT 1 FROM milk WHERE date(at) BETWEEN date(:__window_start) AND date(:__window_end)"}
  - {name: today, sql: "SELECT 1 FROM milk WHERE at < now()"}
  - name: sound
    sql: |
      SELECT log(litres) AS n FROM milk
      WHERE date(at) BETWEEN date(:__window_start) AND date(:__window_end, '-1 second')
        AND sec >= unixepoch(:__window_start) AND at >= to_start_of_day(:__window_start)
--- run
flowsim workload run w.yaml --input milk=milk.jsonl --window-start 2025-06-01 --window-end 2025-06-02 "$@"
$ sh run 2>&1 | grep '^w.yaml'
w.yaml:4:55: warning[bound-as-text]: this makes text of a bound, so the column is compared by its spelling, not its time
w.yaml:6:100: warning[inclusive-window-end]: a row exactly at the end would be in this window and in the next
w.yaml:7:55: warning[current-time-in-window]: the current time is when a run happens, which a late run or a rerun changes
w.yaml:5:57: warning[bound-as-text]: this makes a number of a bound, and the column's text is greater than any number
$ sh run --allow bound-as-text --allow inclusive-window-end --allow current-time-in-window | jq -c 'select(.task == "sound").row.n == 2'
true
--- chain.yaml
name: chain
tasks:
  - name: times
    sql: WITH t(at) AS (VALUES (TIMESTAMP '2025-06-01 05:00:00.25'), (TIMESTAMP '2025-06-01 05:00:00.250001')) SELECT * FROM t
    sort: [{field: at, desc: true}]
  - {name: last, sql: "SELECT max(at) AS newest FROM times WHERE at > '2025-06-01 06:00+01:00'"}
$ flowsim workload run chain.yaml | jq -c '[.task, .row[]]'
["times","2025-06-01T05:00:00.250001Z"]
["times","2025-06-01T05:00:00.250Z"]
["last","2025-06-01T05:00:00.250001Z"]
