# Proton's everyday functions and operators. `both` shows that a window gives what a table does.
--- q
exec flowsim query --input "rides=$ROOT/tests/golden/query/rides.jsonl" "$@"
--- both
sh q "SELECT $1 FROM rides" | tee table.out
for window in 'tumble(rides, at, 1d)' 'session(rides, at, 1h)'; do
  sh q "SELECT $1 FROM $window GROUP BY window_start" | diff - table.out
done
sh q "SELECT $1 FROM hop(rides, at, 10s, 10m) GROUP BY window_start HAVING count() = 5 LIMIT 1" | diff - table.out
--- refuse
flowsim query --input "rides=$ROOT/tests/golden/query/rides.jsonl" "$1" 2>&1 | grep -E 'error\[|hint:'
--- bad.sql
SELECT to_strng(km) FROM rides
SELECT median(km) FROM tumble(rides, at, 1m) GROUP BY window_start
SELECT multi_if(km > 1, 'far', km > 0, 'near') FROM rides
SELECT to_float(dock) FROM rides
SELECT date_trunc(at, 'day') FROM rides
SELECT date_trunc('fortnight', at) FROM rides
SELECT to_date(at, 'Mars/Tharsis') FROM rides
SELECT format_datetime(at, '%Q') FROM rides
SELECT at + 9000y FROM rides
SELECT 1h - at FROM rides
SELECT bike:wheels[0] FROM rides
SELECT max_k(km, 0) FROM rides
SELECT max_k(km, CAST(km AS int)) FROM rides
SELECT top_k(2)(dock) FROM rides
SELECT extract(hour FROM at) FROM rides
SELECT lag(km) FROM tumble(rides, at, 1m) GROUP BY window_start
SELECT top_k(dock, km) FROM tumble(rides, at, 1m) GROUP BY window_start
SELECT group_concat(dock) FROM tumble(rides, at, 1m) GROUP BY window_start
$ flowsim query "SELECT to_string(2.5) a, to_string(1::bool) b, to_int('-7.9') c, to_float(3) d, -'4'::int e,
>   to_string([1]) f, if(NULL, 1, 2) g, multi_if(0, 'x', 1, 'y', 'z') h, to_int(NULL) i"
{"a":"2.5","b":"true","c":-7,"d":3.0,"e":-4,"f":"[1]","g":2,"h":"y","i":null}
$ sh q "SELECT bike:gears a, bike:gears::int + 1 b, bike:bell c, rides.bike:\"gears\" d FROM rides LIMIT 1"
{"a":"3","b":4,"c":"","d":"3"}
$ flowsim query "SELECT j:b.c a, j:b b, j:on::bool c, json_extract_bool(j, 'on') d, json_extract_int(j, 'off') e,
>   json_extract_keys(j) f, json_extract_array(j, 'all') g, json_extract_string('no JSON', 'b') h
>   FROM (SELECT '{\"on\": true, \"b\": {\"c\": 1.5}, \"all\": [\"x\", 2]}' AS j)"
{"a":"1.5","b":"{\"c\":1.5}","c":true,"d":true,"e":0,"f":["on","b","all"],"g":["\"x\"","2"],"h":""}
$ flowsim query "SELECT t + 1M a, t - 1q b, 36h + t c, t + 1y + 7us d FROM (SELECT '2024-01-31 06:00:00' AS t)"
{"a":"2024-02-29T06:00:00.000Z","b":"2023-10-31T06:00:00.000Z","c":"2024-02-01T18:00:00.000Z","d":"2025-01-31T06:00:00.000007Z"}
$ flowsim query "SELECT to_date(t, 'Asia/Tokyo') a, to_start_of_week(t) b, date_trunc('week', t) c,
>   to_start_of_quarter(t) d, to_start_of_hour(t, 'Asia/Kolkata') e, format_datetime(t, '%D %T %j %w%%') f
>   FROM (SELECT '1969-11-02T17:10:05.5Z' AS t)"
{"a":"1969-11-03","b":"1969-11-02","c":"1969-10-27","d":"1969-10-01","e":"1969-11-02T16:30:00.000Z","f":"11/02/69 17:10:05 306 0%"}
$ flowsim query "SELECT to_start_of_hour(t, 'Europe/Paris') a, to_start_of_day(t, 'Europe/Paris') b
>   FROM (SELECT '2025-10-26T00:30:00Z' AS t UNION ALL SELECT '2025-10-26T01:30:00Z')"
{"a":"2025-10-26T00:00:00.000Z","b":"2025-10-25T22:00:00.000Z"}
{"a":"2025-10-26T01:00:00.000Z","b":"2025-10-25T22:00:00.000Z"}
$ sh q "SELECT now() AS clock, count() AS n FROM rides WHERE _tp_time > now() - 2m" --time-field /at
{"clock":"2025-03-03T08:03:00.000Z","n":2}
$ sh q "SELECT min(now()) AS first FROM tumble(rides, 1h) WHERE _tp_time > earliest_ts() GROUP BY window_end" --time-field /at
{"first":"2025-03-03T08:00:05.000Z"}
$ sh both "earliest(km) a, latest(paid) b, arg_max(dock, km) c, arg_min(km, paid) d, latest(bike) e, earliest(note) f"
{"a":2,"b":false,"c":"b","d":5,"e":{"gears":7},"f":"[1]"}
$ sh both "max_k(km, 2) a, min_k(km, 2, dock, paid) b, top_k(paid, 5, true) c, group_array(note, 2) d, group_array(tags) e"
{"a":[7,5],"b":[[1.5,"a",false],[2,"a",true]],"c":[[true,3],[false,2]],"d":["[1]","=1+1"],"e":[["x","y"],[],["y"],["z"],["x"]]}
$ sh both "min(to_string(paid)) a, to_string(earliest(paid)) b, to_string(latest(bike)) c"
{"a":"false","b":"true","c":"{\"gears\":7}"}
$ sh both "count() FILTER (WHERE paid) a, latest(km) FILTER (WHERE dock = 'b') b, max_k(km, 1) FILTER (WHERE km > 9) c,
>   sum(to_int(dock)) FILTER (WHERE km > 9) d"
{"a":3,"b":7,"c":[],"d":null}
$ while read -r sql; do sh refuse "$sql" || true; done < bad.sql
<query>:1:8: error[sql-error]: no such function: to_strng
  hint: did you mean `to_string`?
<query>:1:8: error[sql-error]: no such function: median
  hint: write quantile(x, p)
<query>:1:8: error[sql-error]: wrong number of arguments to function multi_if()
  hint: write multi_if(c1, a1 [, c2, a2]…, otherwise)
<query>:1:1: error[sql-error]: "a" cannot be read as a number
<query>:1:1: error[sql-error]: date_trunc cannot round to `2025-03-03T08:00:05Z`
<query>:1:19: error[sql-error]: date_trunc cannot round to `fortnight`
  hint: the unit comes first: second, minute, hour, day, week, month, quarter or year
<query>:1:20: error[unknown-zone]: unknown time zone `Mars/Tharsis`
  hint: use a name from the tzdata package, such as `Europe/Paris` or `UTC`
<query>:1:28: error[sql-error]: format_datetime has no `%Q`
  hint: it has %Y %y %m %d %H %M %i %S %j %w %F %D %T %R and %%
<query>:1:1: error[sql-error]: this gives a time outside the years 0 to 9999
<query>:1:8: error[bad-query]: an interval is no value by itself
  hint: add it to a time, as in t + 5m, or give it to a window or a function of one
<query>:1:19: error[query-syntax]: a path after `:` has no subscripts
  hint: write column ->> '$.name[0]', or json_extract_array(column, 'name')[1]
<query>:1:18: error[bad-query]: `k` is a whole number above 0
<query>:1:1: error[sql-error]: the `k` of max_k(x, k [, context]…) must be the same in every row
<query>:1:8: error[query-syntax]: top_k has one list of arguments
  hint: put them all in it, the value first
<query>:1:8: error[query-syntax]: there is no extract(… FROM …) here
  hint: write format_datetime(t, '%H'), or the like
<query>:1:8: error[sql-error]: lag needs an OVER (…) here
  hint: it works over tables, or in an outer query over a window's results
<query>:1:20: error[bad-query]: here the `k` of top_k(x, k [, counts]) must be written out, not computed
<query>:1:8: error[bad-query]: a window cannot compute group_concat
  hint: the manual's stream-functions.md lists the aggregates that it can
