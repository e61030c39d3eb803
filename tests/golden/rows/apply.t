# Row windows over the results of a query.
--- rides.jsonl
{"dock":"pier","day":3,"rides":30}
{"dock":"park","day":1,"rides":8}
{"dock":"pier","day":1,"rides":20}
{"dock":"park","day":2,"rides":null}
{"dock":"pier","day":2,"rides":25}
{"dock":"park","day":3,"rides":20}
--- trend.yaml
- {type: WIN_LAG, field: rides, partition_by: [dock], order_by: [{field: day}], params: {default: 0}}
- {type: WIN_DELTA, field: rides, label: gain, partition_by: [dock], order_by: [{field: day}]}
- {type: WIN_RANK, label: place, order_by: [{field: gain, desc: true}]}
- type: WIN_RUNNING_SUM
  field: rides
  label: so_far
  partition_by: [dock]
  order_by: [{field: day}]
  frame: {mode: rows, following: 0}
$ flowsim query 'SELECT dock, day, rides FROM r' --input r=rides.jsonl --windows trend.yaml --output table
dock  day  rides  WIN_LAG_rides  gain  place  so_far
----  ---  -----  -------------  ----  -----  ------
pier    3     30             25   5.0      1    75.0
park    1      8              0  null      3     8.0
pier    1     20              0  null      3    20.0
park    2  null               8  null      3     8.0
pier    2     25             20   5.0      1    45.0
park    3     20  null           null      3    28.0
--- busiest.json
{"windows": {"type": "WIN_ROW_NUMBER", "label": "n", "order_by": [{"field": "day"}]},
 "sort": [{"field": "rides", "desc": true}]}
$ flowsim query 'SELECT * FROM r WHERE day = 2; SELECT day, sum(rides) AS rides FROM r GROUP BY 1' \
>   --input r=rides.jsonl --windows busiest.json
{"day":2,"dock":"pier","rides":25,"n":2}
{"day":2,"dock":"park","rides":null,"n":1}
{"day":3,"rides":50,"n":3}
{"day":1,"rides":28,"n":1}
{"day":2,"rides":25,"n":2}
$ flowsim query 'SELECT window_start AS day, sum(rides) AS rides FROM tumble(r, at, 1d) GROUP BY 1' \
>   --input r=<(printf '{"at":"2025-03-0%s","rides":%s}\n' 1 4 1 5 2 70) --windows busiest.json
{"day":"2025-03-02T00:00:00.000Z","rides":70,"n":2}
{"day":"2025-03-01T00:00:00.000Z","rides":9,"n":1}
$ flowsim query 'SELECT * FROM r WHERE 0' --input r=/dev/null --windows trend.yaml 2>/dev/null
$ flowsim query 'SELECT dock, day, rides FROM r WHERE 0' --input r=rides.jsonl --windows trend.yaml --output csv | tr -d '\r'
dock,day,rides,WIN_LAG_rides,gain,place,so_far
$ flowsim query "SELECT dock, day, dock AS rides FROM r" --input r=rides.jsonl --windows trend.yaml
trend.yaml:2:28: error[not-a-number]: WIN_DELTA needs numbers, but `rides` is "pier", a string, in row 1 of the result
    - {type: WIN_DELTA, field: rides, label: gain, partition_by: [dock], order_by: [{field: day}]}
                               ^
  hint: CAST the column in the query, or leave such rows out with WHERE
[1]
