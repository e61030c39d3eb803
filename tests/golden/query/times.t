# Times compare as instants wherever a query can tell that they are times.
--- e.jsonl
{"at": "2025-03-03T08:00:10Z"}
{"at": "2025-03-03 08:01:00"}
{"at": "2025-03-03T10:02:00+02:00"}
--- q
flowsim query "$1" --input e=e.jsonl 2>&1 | grep -v '^  '
$ bash q "CREATE STREAM e (at datetime64(3)); SELECT count() AS n FROM e WHERE at >= '2025-03-03 08:01:00';
>   SELECT count() AS n FROM e WHERE at = '2025-03-03T08:00:10Z'; SELECT count() AS n FROM e WHERE at > '2025-03'"
{"n":2}
{"n":1}
{"n":3}
$ bash q "WITH w AS (SELECT window_start AS minute FROM tumble(e, at, 1m) GROUP BY minute)
>   SELECT * FROM w WHERE minute >= '2025-03-03T08:02:00Z'"
{"minute":"2025-03-03T08:02:00.000Z"}
$ bash q "SELECT count_if(at > window_start) AS inside FROM tumble(e, at, 1m) GROUP BY window_start"
{"inside":1}
{"inside":0}
{"inside":0}
$ bash q "CREATE STREAM e (at datetime); CREATE STREAM other (at int, unread int);
>   SELECT max(at) AS at FROM e WHERE AT >= '2025-03-03T08:02:00Z' HAVING max(e.at) >= '2025-03-03T08:02:00Z';
>   SELECT count() AS n FROM e WHERE at >= '2025' AND at < '2026'; SELECT count(at - at) AS n FROM other"
{"at":"2025-03-03T08:02:00.000Z"}
{"n":3}
{"n":0}
<query>:2:37: warning[dialect-differs]: `AT` finds the column `at` here, and in Proton case matters
<query>:3:98: warning[unfed-stream]: nothing fed the stream `other`
$ bash q "SELECT last FROM (SELECT t AS last FROM (SELECT * FROM v)) WHERE last >= '2025-03-03T08:02:00Z';
>   CREATE MATERIALIZED VIEW v AS SELECT window_start AS t FROM tumble(e, at, 1m) GROUP BY t"
{"last":"2025-03-03T08:02:00.000Z"}
$ bash q "WITH w AS (SELECT window_start AS t FROM tumble(e, at, 1m) GROUP BY t)
>   SELECT count_if(e.at = w.t) AS same, count_if(e.at != w.t) AS other FROM e, w"
{"same":2,"other":7}
$ echo '{"window_start": 3, "window_end": 5}' | flowsim query 'SELECT window_end - window_start AS n FROM s' --input s=-
{"n":2}
$ bash q "CREATE STREAM e (at datetime); SELECT max(at) - min(at) FROM e"
<query>:1:39: error[bad-query]: this is an instant, and cannot be read as a number
$ bash q "SELECT window_end - window_start FROM tumble(e, at, 1m) GROUP BY window_start"
<query>:1:8: error[bad-query]: this is an instant, and cannot be read as a number
$ bash q "CREATE STREAM e (at datetime64(3, 'Asia/Tokyo')); SELECT window_start FROM tumble(e, at, 1d) GROUP BY 1"
{"window_start":"2025-03-02T15:00:00.000Z"}
$ bash q "CREATE STREAM e (at datetime64(3, 'Asia/Edo')); SELECT at FROM e"
<query>:1:35: error[unknown-zone]: unknown time zone `Asia/Edo`
$ bash q "SELECT tumble_start(_tp_time, 1h) AS hour, count() AS n FROM e GROUP BY hour"
{"hour":"1970-01-01T00:00:00.000Z","n":3}
<query>:1:21: warning[clock-never-moved]: this window goes by the clock, which never moved
--- e.jsonl
{"at": "2025-03-01T09:00:00Z"}
{"at": "2025-03-02T21:00:00Z"}
$ bash q "SELECT window_start, window_end FROM tumble(e, at, 48h) GROUP BY 1"
{"window_start":"2025-03-01T00:00:00.000Z","window_end":"2025-03-03T00:00:00.000Z"}
{"window_start":"2025-03-02T00:00:00.000Z","window_end":"2025-03-04T00:00:00.000Z"}
--- e.jsonl
{"at": "2025-03-03T08:01:10Z"}
{"at": "2025-03-03T08:00:20Z"}
$ bash q "CREATE STREAM e (at datetime) SETTINGS watermark_interval = '1m30s';
>   WITH kept AS (SELECT at FROM e) SELECT count() AS n FROM tumble(kept, at, 1m) GROUP BY window_end"
{"n":1}
{"n":1}
