# Windowed SELECTs: aliases, order and limits, spellings, EMIT, and what may feed a window.
--- q
exec flowsim query --input "rides=$ROOT/tests/golden/query/rides.jsonl" "$@"
$ sh q "SELECT window_start w, dock, total / n AS mean, sum(km) total, count(*) n
>   FROM tumble(rides, at, INTERVAL 1 MINUTE) GROUP BY w, dock ORDER BY total DESC LIMIT 1 BY w"
{"w":"2025-03-03T08:00:00.000Z","dock":"a","mean":3.0,"total":6,"n":2}
{"w":"2025-03-03T08:01:00.000Z","dock":"b","mean":7.0,"total":7,"n":1}
{"w":"2025-03-03T08:03:00.000Z","dock":"a","mean":1.5,"total":1.5,"n":1}
$ sh q "SELECT sum(km) AS km FROM tumble(rides, at, 1m) WHERE km > 2 GROUP BY window_end HAVING km > 7"
{"km":9}
$ sh q "SELECT quantile(km, 0.75) a, quantile(0.75)(km) b, count(DISTINCT dock) c, count_if(paid) d,
>   max(paid) e, group_uniq_array(dock) f, f[-1] g, index_of(f, 'z') h, sum(bike ->> 'gears') i
>   FROM tumble(table(rides), at, 1h) GROUP BY window_start"
{"a":5.0,"b":5.0,"c":2,"d":3,"e":true,"f":["a","b"],"g":"b","h":0,"i":10}
$ sh q "SELECT window_start, count() n FROM hop(rides, at, 1m, 2m) GROUP BY 1 LIMIT 3"
{"window_start":"2025-03-03T07:59:00.000Z","n":3}
{"window_start":"2025-03-03T08:00:00.000Z","n":4}
{"window_start":"2025-03-03T08:01:00.000Z","n":1}
$ sh q "SELECT window_start, window_end, dock FROM session(rides, at, 45s) GROUP BY 1, 2, dock" --output table
window_start              window_end                dock
------------------------  ------------------------  ----
2025-03-03T08:00:05.000Z  2025-03-03T08:01:35.000Z  a
2025-03-03T08:00:40.000Z  2025-03-03T08:01:55.000Z  b
2025-03-03T08:03:00.000Z  2025-03-03T08:03:45.000Z  a
$ sh q "SELECT window_start FROM tumble(rides, at, 1d, 'Asia/Tokyo') GROUP BY 1"
{"window_start":"2025-03-02T15:00:00.000Z"}
$ sh q "SELECT count() n FROM tumble(rides, at, 1m) GROUP BY window_start" --no-drain
{"n":3}
{"n":1}
$ sh q "SELECT count() n FROM tumble(rides, at, 1h) GROUP BY window_start EMIT ON UPDATE" --commit-every 2
{"n":2}
{"n":4}
{"n":5}
$ sh q "SELECT count() n FROM tumble(rides, 1h) GROUP BY window_start EMIT PERIODIC 1m" --time-field /at
{"n":3}
{"n":4}
{"n":5}
$ sh q "SELECT window_start w FROM tumble(rides, at, 1m) GROUP BY w HAVING w >= '2025-03-03T08:01:00Z'"
{"w":"2025-03-03T08:01:00.000Z"}
{"w":"2025-03-03T08:03:00.000Z"}
$ sh q "WITH fares AS (SELECT at, km * 2 AS fare FROM rides WHERE paid)
>   SELECT sum(fare) FROM tumble(fares, at, 1m) GROUP BY window_start"
{"sum(fare)":12}
{"sum(fare)":14}
$ sh q "WITH minutes AS (SELECT window_start, count() n FROM tumble(rides, at, 1m) GROUP BY 1)
>   SELECT window_start, max(n) FROM tumble(minutes, window_start, 2m) GROUP BY 1"
{"window_start":"2025-03-03T08:00:00.000Z","max(n)":3}
{"window_start":"2025-03-03T08:02:00.000Z","max(n)":1}
