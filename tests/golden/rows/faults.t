# Faults in row windows are found before any input is opened, and all at once.
--- rides.jsonl
{"dock":"pier","day":3,"rides":30}
{"dock":"park","day":1,"rides":8}
{"dock":"pier","day":1,"rides":20}
{"dock":"park","day":2,"rides":null}
{"dock":"pier","day":2,"rides":25}
{"dock":"park","day":3,"rides":20}
--- bad.yaml
windows:
  - {type: lag, field: rides, order_by: [day]}
  - {type: WIN_MOVING_AVG, field: ride, order_by: [{field: day}], frame: {mode: rows, preceding: 2}}
  - {type: WIN_RANK, label: day, order_by: [{field: smooth}]}
  - {type: WIN_EWMA, field: rides, label: smooth, order_by: [], params: {alpha: 2}}
  - {type: WIN_DELTA, label: smooth, order_by: [{field: day}], params: {period: 2}}
sort: [{field: dock}]
$ flowsim query 'SELECT day, rides FROM r' --input r=absent.jsonl --windows bad.yaml
bad.yaml:2:12: error[bad-row-window]: there is no operator `lag`
      - {type: lag, field: rides, order_by: [day]}
               ^
  hint: did you mean `WIN_LAG`?
bad.yaml:2:42: error[bad-row-window]: an order key is a mapping, not a bare name
      - {type: lag, field: rides, order_by: [day]}
                                             ^
  hint: write {field: day}
bad.yaml:3:35: error[unknown-column]: the rows have no column `ride`
      - {type: WIN_MOVING_AVG, field: ride, order_by: [{field: day}], frame: {mode: rows, preceding: 2}}
                                      ^
  hint: did you mean `rides`?
bad.yaml:3:74: error[bad-row-window]: WIN_MOVING_AVG needs a number for `following`
      - {type: WIN_MOVING_AVG, field: ride, order_by: [{field: day}], frame: {mode: rows, preceding: 2}}
                                                                             ^
  hint: give both bounds, or use WIN_RUNNING_AVG
bad.yaml:4:29: error[label-collision]: the label `day` is already a column of the query
      - {type: WIN_RANK, label: day, order_by: [{field: smooth}]}
                                ^
  hint: give this entry a `label` of its own
bad.yaml:4:53: error[unknown-column]: the rows have no column `smooth`
      - {type: WIN_RANK, label: day, order_by: [{field: smooth}]}
                                                        ^
  hint: an entry can read only the labels of the entries before it
bad.yaml:5:5: error[bad-row-window]: WIN_EWMA needs a `frame`
      - {type: WIN_EWMA, field: rides, label: smooth, order_by: [], params: {alpha: 2}}
        ^
  hint: for all rows so far, add {mode: rows, preceding: null, following: 0}
bad.yaml:5:61: error[bad-row-window]: `order_by` is empty
      - {type: WIN_EWMA, field: rides, label: smooth, order_by: [], params: {alpha: 2}}
                                                                ^
  hint: give at least one key, as in [{field: day}]
bad.yaml:5:81: error[wrong-type]: `alpha` must be a number above 0 and at most 1, but is `2`, a number
      - {type: WIN_EWMA, field: rides, label: smooth, order_by: [], params: {alpha: 2}}
                                                                                    ^
bad.yaml:6:5: error[bad-row-window]: WIN_DELTA needs a `field`
      - {type: WIN_DELTA, label: smooth, order_by: [{field: day}], params: {period: 2}}
        ^
  hint: name the column that it reads
bad.yaml:6:30: error[label-collision]: the label `smooth` is already that of an earlier entry
      - {type: WIN_DELTA, label: smooth, order_by: [{field: day}], params: {period: 2}}
                                 ^
  hint: give this entry a `label` of its own
bad.yaml:6:73: error[unknown-key]: `params` has no key `period`
      - {type: WIN_DELTA, label: smooth, order_by: [{field: day}], params: {period: 2}}
                                                                            ^
  hint: did you mean `periods`?
bad.yaml:7:16: error[unknown-column]: the rows have no column `dock`
    sort: [{field: dock}]
                   ^
  hint: the columns are day, rides, lag_rides, WIN_MOVING_AVG_ride, day, smooth, smooth
[1]
--- lag.yaml
{type: WIN_LAG, field: riders, order_by: [{field: day}]}
$ flowsim query 'SELECT day, rides FROM r' --input r=absent.jsonl --windows lag.yaml --predict
{"errors":[{"severity":"error","code":"unknown-column","message":"the rows have no column `riders`\nhint: did you mean `rides`?","file":"lag.yaml","line":1,"column":24,"hint":"did you mean `rides`?"}],"streamable":false}
[1]
$ flowsim query 'SELECT * FROM r' --input r=absent.jsonl --windows lag.yaml --predict
{"errors":[],"streamable":false}
$ flowsim query 'SELECT * FROM r' --input r=rides.jsonl --windows lag.yaml
lag.yaml:1:24: error[unknown-column]: the rows have no column `riders`
    {type: WIN_LAG, field: riders, order_by: [{field: day}]}
                           ^
  hint: did you mean `rides`?
[1]
$ flowsim query 'SELECT * FROM (SELECT day FROM r)' --windows lag.yaml --predict
{"errors":[{"severity":"error","code":"unknown-column","message":"the rows have no column `riders`\nhint: the columns are day","file":"lag.yaml","line":1,"column":24,"hint":"the columns are day"}],"streamable":false}
[1]
$ flowsim query 'CREATE STREAM r (day int, rides int); SELECT * FROM r' --windows lag.yaml --predict
{"errors":[{"severity":"error","code":"unknown-column","message":"the rows have no column `riders`\nhint: did you mean `rides`?","file":"lag.yaml","line":1,"column":24,"hint":"did you mean `rides`?"}],"streamable":false}
[1]
$ flowsim query 'SELECT window_start, count() FROM tumble(r, at, 1d) GROUP BY 1' --predict
{"errors":[],"streamable":true}
$ flowsim query 'SELECT nonesuch(day) FROM r' --windows absent.yaml --predict
{"errors":[{"severity":"error","code":"missing-file","message":"cannot read absent.yaml: no such file or directory","file":"","line":0,"column":0,"hint":""},{"severity":"error","code":"sql-error","message":"no such function: nonesuch\nhint: the manual's stream-functions.md lists them all","file":"<query>","line":1,"column":8,"hint":"the manual's stream-functions.md lists them all"}],"streamable":false}
[1]
--- empty.yaml
$ flowsim query 'SELECT 1' --windows empty.yaml
empty.yaml:1:1: error[wrong-type]: the file must be an entry, a list of entries, or a mapping of `windows` and `sort`, but is empty
[1]
