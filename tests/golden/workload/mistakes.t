# What is wrong with a workload is found before any input is read.
--- doubtful.yaml
name: doubtful
workflow: {data_windows: true}
policy: {Interval: {every: 1h}}
tasks:
  - {name: from, sql: "SELECT * FROM t WHERE at >= :__window_start"}
  - {name: through, sql: "SELECT * FROM t WHERE at BETWEEN :__window_start AND :__window_end"}
  - {name: reversed, sql: "SELECT * FROM t WHERE :__window_start <= at AND :__window_end >= at"}
  - {name: today, sql: "SELECT * FROM t WHERE at > CURRENT_TIMESTAMP"}
  - {name: label, sql: "SELECT :__window_start AS day FROM t"}
--- broken.yaml
name: broken
tasks:
  - {name: a, sql: "SELECT :__window_end"}
  - {name: a, sql: "SELECT 1; SELECT 2", publish: {table: t, mode: merge}}
  - {name: b, sql: "SELECT count() FROM tumble(t, 1h) GROUP BY window_end", settings: {time_zone: Mars/Base}}
dependencies: [{task: b, after: bb}]
--- circle.yaml
name: circle
tasks: [{name: a, sql: SELECT 1}, {name: b, sql: SELECT 2}]
dependencies: [{task: a, after: b}, {task: b, after: a}]
$ flowsim workload plan doubtful.yaml --from 2025-05-01T00:00Z --to 2025-05-01T01:30Z
doubtful.yaml:5:52: warning[one-window-bound]: this task compares with the window's start and never with its end, so it reads other windows' rows too
      - {name: from, sql: "SELECT * FROM t WHERE at >= :__window_start"}
                                                       ^
  hint: write: time >= :__window_start AND time < :__window_end
doubtful.yaml:6:80: warning[inclusive-window-end]: a row exactly at the end would be in this window and in the next
      - {name: through, sql: "SELECT * FROM t WHERE at BETWEEN :__window_start AND :__window_end"}
                                                                                   ^
  hint: write: time >= :__window_start AND time < :__window_end
doubtful.yaml:7:76: warning[inclusive-window-end]: a row exactly at the end would be in this window and in the next
      - {name: reversed, sql: "SELECT * FROM t WHERE :__window_start <= at AND :__window_end >= at"}
                                                                               ^
  hint: write: time >= :__window_start AND time < :__window_end
doubtful.yaml:8:52: warning[current-time-in-window]: the current time is when a run happens, which a late run or a rerun changes
      - {name: today, sql: "SELECT * FROM t WHERE at > CURRENT_TIMESTAMP"}
                                                       ^
  hint: use :__window_start, :__window_end or :__scheduled_at
{"window_end":"2025-05-01T01:00:00.000Z","window_start":"2025-05-01T00:00:00.000Z"}
$ flowsim workload run broken.yaml --input t=absent.jsonl
broken.yaml:3:28: error[no-data-windows]: :__window_end needs data windows
      - {name: a, sql: "SELECT :__window_end"}
                               ^
  hint: set `workflow: {data_windows: true}`
broken.yaml:4:12: error[name-collision]: two tasks are named `a`
      - {name: a, sql: "SELECT 1; SELECT 2", publish: {table: t, mode: merge}}
               ^
broken.yaml:4:31: error[bad-query]: a task is one SELECT
      - {name: a, sql: "SELECT 1; SELECT 2", publish: {table: t, mode: merge}}
                                  ^
  hint: give each query a task of its own
broken.yaml:4:51: error[bad-value]: `mode: merge` and `key` go together
      - {name: a, sql: "SELECT 1; SELECT 2", publish: {table: t, mode: merge}}
                                                      ^
  hint: list under `key` the columns that identify a row
broken.yaml:5:21: error[bad-query]: a task has no tumble, hop or session window, and no EMIT
      - {name: b, sql: "SELECT count() FROM tumble(t, 1h) GROUP BY window_end", settings: {time_zone: Mars/Base}}
                        ^
  hint: group by tumble_start(time, size) instead
broken.yaml:5:99: error[unknown-zone]: unknown time zone `Mars/Base`
      - {name: b, sql: "SELECT count() FROM tumble(t, 1h) GROUP BY window_end", settings: {time_zone: Mars/Base}}
                                                                                                      ^
  hint: use a name from the tzdata package, such as `Europe/Paris` or `UTC`
broken.yaml:6:33: error[unknown-task]: there is no task `bb`
    dependencies: [{task: b, after: bb}]
                                    ^
  hint: did you mean `b`?
[1]
$ flowsim workload run circle.yaml
circle.yaml:3:15: error[task-cycle]: `a` can never run: its dependencies go round in a circle
    dependencies: [{task: a, after: b}, {task: b, after: a}]
                  ^
  hint: remove one of them
[1]
