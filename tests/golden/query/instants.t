# An instant is a type. These four times are in order, though their text is not.
--- e.jsonl
{"at": "2025-06-01T12:00:05+02:00", "sec": 1748772005, "id": 1}
{"at": "2025-06-01T10:00:05.250Z", "sec": 1748772006, "id": 2}
{"at": "2025-06-01T10:00:05.250001Z", "sec": 1748772007, "id": 3}
{"at": "2025-06-01 10:00:05.250001", "sec": 1748772065, "id": 4}
--- q
flowsim query "$@" --input e=e.jsonl 2>&1 | grep -v '^  '
--- hourly
bash q "SELECT $1 FROM tumble(e, ${2:-at}, 1h) GROUP BY window_start"
--- ranks.yaml
{type: WIN_RANK, order_by: [{field: last}], label: place}
$ bash hourly "min(at) AS a, max(at) AS z, count(DISTINCT at) AS n, count_if(at > '2025-06-01T10:00:05Z') AS later"
{"a":"2025-06-01T12:00:05+02:00","z":"2025-06-01T10:00:05.250001Z","n":3,"later":3}
$ bash hourly "max(substr(at, 12, 2)) AS hour, min(at || '') AS text"
{"hour":"10","text":"2025-06-01T10:00:05.000Z"}
$ bash q "SELECT at, count() AS n FROM tumble(e, at, 1h) GROUP BY window_start, at ORDER BY at DESC"
{"at":"2025-06-01T10:00:05.250001Z","n":2}
{"at":"2025-06-01T10:00:05.250Z","n":1}
{"at":"2025-06-01T12:00:05+02:00","n":1}
$ bash q "SELECT * FROM (SELECT id, max(at) AS last FROM tumble(e, at, 1h) GROUP BY window_start, id)
>   ORDER BY last, id LIMIT 2"
{"id":1,"last":"2025-06-01T12:00:05+02:00"}
{"id":2,"last":"2025-06-01T10:00:05.250Z"}
$ bash q "SELECT id, max(at) AS last FROM tumble(e, at, 1h) GROUP BY window_start, id" --windows ranks.yaml | jq -c '[.id, .place]'
[1,1]
[2,2]
[3,3]
[4,3]
$ bash q "CREATE STREAM e (at datetime64(6), id int);
>   SELECT id, rank() OVER (ORDER BY at) AS place, (at, id) > ('2025-06-01 10:00:05.25', 1) AS after
>   FROM e WHERE at IN (SELECT '2025-06-01T11:00:05.25+01:00' UNION SELECT max(at) FROM e) ORDER BY at DESC, id"
{"id":3,"place":2,"after":1}
{"id":4,"place":2,"after":1}
{"id":2,"place":1,"after":1}
$ bash hourly "max(sec) - min(sec) AS span, avg(sec) AS mean, max(time(sec)) AS z, max(time(sec, 'unixepoch')) AS same" sec
{"span":60,"mean":1748772020.75,"z":"10:01:05","same":"10:01:05"}
$ for sql in 'max(at) - min(at)' 'sum(at)' 'window_start + 60' 'CAST(window_end AS int)' 'round(window_end)' \
>   "printf('%s %d', window_start, window_end)" 'to_date(window_end) + 1' "strftime(window_end, '%H')"; do
>   bash hourly "$sql"; done
<query>:1:8: error[sql-error]: `2025-06-01T10:00:05.250001Z` is a time, and cannot be read as a number; add an interval to it, or use date_diff or unixepoch
<query>:1:1: error[not-a-number]: an aggregate needs a number, but got "2025-06-01T12:00:05+02:00"
<query>:1:8: error[bad-query]: this is an instant, and cannot be read as a number
<query>:1:13: error[bad-query]: this is an instant, and cannot be read as a number
<query>:1:14: error[bad-query]: this is an instant, and cannot be read as a number
<query>:1:38: error[bad-query]: this is an instant, and cannot be read as a number
<query>:1:8: error[bad-query]: this is a date, and cannot be read as a number
<query>:1:17: error[bad-query]: this is a time, where none belongs
$ bash q "SELECT sum(id) OVER (ORDER BY to_datetime(at) RANGE 60 PRECEDING) FROM e"
<query>:1:31: error[bad-query]: this is an instant, and cannot be read as a number
$ tac e.jsonl > back.jsonl
$ for source in b 'table(b)' '(SELECT * FROM table(b))'; do flowsim query --input b=back.jsonl --no-drain \
>   "SELECT count() AS n FROM tumble($source, sec, 1m) GROUP BY window_start" 2>&1 | grep -v '^  '; done
back.jsonl:2:1: note[late-rows]: the query at <query>:1 dropped 3 late rows from windows that had closed
{"n":3}
{"n":1}
{"n":3}
{"n":1}
