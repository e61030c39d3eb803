# One run: its window, its parameters, and the order of its tasks.
--- loans.jsonl
{"book": "a", "days": 3, "out": "2025-05-01T00:00:00Z"}
{"book": "b", "days": 9, "out": "2025-05-01T23:59:59.999Z"}
{"book": "c", "days": 5, "out": "2025-05-02T00:00:00Z"}
--- day.yaml
name: loans
workflow: {data_windows: true}
revision: 4
tasks:
  - name: share
    sql: SELECT long.n / everything.n AS share, :__scheduled_at AS due FROM long, everything
  - name: everything
    sql: SELECT count() AS n FROM loans WHERE out >= :__window_start AND out < :__window_end
  - name: long
    sql: SELECT count() AS n FROM loans WHERE out >= :__window_start AND out < :__window_end AND days > :days
dependencies: [{task: share, after: long}, {task: share, after: everything}]
--- request.json
{"expected_revision": 4, "parameters": {"days": 4},
 "data_window": {"start_unix_millis": 1746144000000, "end_unix_millis": 1746230400000}}
--- plain.yaml
name: plain
tasks:
  - name: ranked
    sql: SELECT book, days, :tag AS tag FROM loans
    windows: {type: WIN_ROW_NUMBER, label: place, order_by: [{field: days, desc: true}]}
    sort: [{field: place}]
--- w
exec flowsim workload "$@" --input loans=loans.jsonl
$ sh w run day.yaml --window-start 2025-05-01 --window-end 2025-05-02 --param days=7
{"row":{"n":2},"task":"everything","window_end":"2025-05-02T00:00:00.000Z","window_start":"2025-05-01T00:00:00.000Z"}
{"row":{"n":1},"task":"long","window_end":"2025-05-02T00:00:00.000Z","window_start":"2025-05-01T00:00:00.000Z"}
{"row":{"share":0.5,"due":"2025-05-02T00:00:00.000Z"},"task":"share","window_end":"2025-05-02T00:00:00.000Z","window_start":"2025-05-01T00:00:00.000Z"}
$ sh w run day.yaml --request request.json
{"row":{"n":1},"task":"everything","window_end":"2025-05-03T00:00:00.000Z","window_start":"2025-05-02T00:00:00.000Z"}
{"row":{"n":1},"task":"long","window_end":"2025-05-03T00:00:00.000Z","window_start":"2025-05-02T00:00:00.000Z"}
{"row":{"share":1.0,"due":"2025-05-03T00:00:00.000Z"},"task":"share","window_end":"2025-05-03T00:00:00.000Z","window_start":"2025-05-02T00:00:00.000Z"}
$ sh w run day.yaml --request request.json --param days=5 --param spare=1
{"row":{"n":1},"task":"everything","window_end":"2025-05-03T00:00:00.000Z","window_start":"2025-05-02T00:00:00.000Z"}
{"row":{"n":0},"task":"long","window_end":"2025-05-03T00:00:00.000Z","window_start":"2025-05-02T00:00:00.000Z"}
{"row":{"share":0.0,"due":"2025-05-03T00:00:00.000Z"},"task":"share","window_end":"2025-05-03T00:00:00.000Z","window_start":"2025-05-02T00:00:00.000Z"}
flowsim: warning[unused-parameter]: no task uses :spare
$ sh w run plain.yaml --param tag=new
{"row":{"book":"b","days":9,"tag":"new","place":1},"task":"ranked","window_end":null,"window_start":null}
{"row":{"book":"c","days":5,"tag":"new","place":2},"task":"ranked","window_end":null,"window_start":null}
{"row":{"book":"a","days":3,"tag":"new","place":3},"task":"ranked","window_end":null,"window_start":null}
$ sh w run plain.yaml --param 'tag="7"' | jq -c .row.tag | uniq
"7"
$ sh w run day.yaml --window-start 2025-05-01 --window-end 2025-05-02 --param day=7
day.yaml:10:105: error[unknown-parameter]: :days has no value
    …sql: SELECT count() AS n FROM loans WHERE out >= :__window_start AND out < :__window_end AND days > :days
                                                                                                         ^
  hint: did you mean `day`?
[1]
$ sed 's/: 4,/: 3,/' request.json > old.json; sh w run day.yaml --request old.json
old.json:1:23: error[wrong-revision]: this expects revision 3, and the workload is at 4
    {"expected_revision": 3, "parameters": {"days": 4},
                          ^
  hint: read what has changed, then expect the new revision
[1]
$ sh w run day.yaml
flowsim: error[usage]: this workload has data windows
  hint: pass --window-start and --window-end, or --request
[2]
$ sh w run day.yaml --window-start 2025-05-01
flowsim: error[usage]: give both --window-start and --window-end, or --request in their place
[2]
$ sh w run day.yaml --window-start 2025-05-01 --window-end 2025-05-01
flowsim: error[usage]: the end must be later than the start
[2]
$ sh w run plain.yaml --param __window_end=1
flowsim: error[usage]: --param: names that start with __ are the window's own
  hint: see `flowsim workload run --help`
[2]
$ sh w backfill plain.yaml --from 2025-05-01 --to 2025-05-03
plain.yaml:1:1: error[no-schedule]: a manual workload has no windows of its own
    name: plain
    ^
  hint: give it a Cron or an Interval policy, or use `workload run`
[1]
