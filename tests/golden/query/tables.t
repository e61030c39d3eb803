# A SELECT without a window runs once, over its streams as tables.
--- q
exec flowsim query --input "rides=$ROOT/tests/golden/query/rides.jsonl" "$@"
$ sh q "SELECT * FROM rides LIMIT 1"
{"at":"2025-03-03T08:00:05Z","bike":{"gears":3},"dock":"a","km":2,"note":"[1]","paid":true,"tags":["x","y"]}
$ sh q "SELECT dock, sum(km) total, total / count() mean, rank() OVER (ORDER BY sum(km) DESC) place
>   FROM table(rides) GROUP BY dock"
{"dock":"b","total":12,"mean":6.0,"place":1}
{"dock":"a","total":7.5,"mean":2.5,"place":2}
$ sh q "SELECT a.km, b.km FROM rides a JOIN rides b ON a.dock = b.dock AND b.km = 2 * a.km"
{"km":2,"km:1":4}
$ sh q "SELECT value, count() n FROM rides, json_each(tags) GROUP BY value ORDER BY n DESC, value LIMIT 2"
{"value":"x","n":2}
{"value":"y","n":2}
$ sh q "WITH minutes AS (SELECT window_start, count() n FROM tumble(rides, at, 1m) GROUP BY 1)
>   SELECT * FROM minutes WHERE n > (SELECT avg(n) FROM minutes)"
{"window_start":"2025-03-03T08:00:00.000Z","n":3}
$ sh q "SELECT hop_start(at, 30s, 1m) s, hop_end(at, 30s, 1m) e, date_diff('second', s, e) d FROM rides LIMIT 1"
{"s":"2025-03-03T07:59:30.000Z","e":"2025-03-03T08:00:30.000Z","d":60}
$ sh q "SELECT count() FROM rides WHERE at >= TIMESTAMP '2025-03-03 08:01:00'"
{"count()":2}
$ flowsim query "SELECT 7 / 2, 1 / 0, [4, 5][1], [4, 5][3], CAST(7 AS string)"
{"7 / 2":3.5,"1 / 0":null,"[4, 5][1]":4,"[4, 5][3]":null,"CAST(7 AS string)":"7"}
$ sh q "SELECT count() FROM rides a JOIN rides b USING (dock)"
{"count()":13}
$ sh q "SELECT count(b.km) FROM rides a LEFT JOIN rides b ON a.dock = b.dok"
{"count(b.km)":0}
<query>:1:63: warning[column-never-seen]: `dok` was always NULL: no document of rides had it
    SELECT count(b.km) FROM rides a LEFT JOIN rides b ON a.dock = b.dok
                                                                  ^
  hint: check its spelling against the documents
$ sh q "SELECT * FROM rides ORDER BY 4 DESC LIMIT 1"
{"at":"2025-03-03T08:01:10Z","bike":null,"dock":"b","km":7,"note":"a,\"b\"","paid":true,"tags":["z"]}
$ echo '{"name": "a", "town": "Ely"}' > docks.jsonl
$ sh q "SELECT town, sum(km) FROM rides JOIN docks ON dock = name GROUP BY town" --input docks=docks.jsonl
{"town":"Ely","sum(km)":7.5}
$ flowsim query "SELECT count() FROM a JOIN b USING (id)" 2>/dev/null
{"count()":0}
$ echo '{"id": 18446744073709551615}' | flowsim query 'SELECT id FROM r' --input r=-
<query>:1:1: error[integer-too-large]: 18446744073709551615 is too large for an INTEGER of SQLite
    SELECT id FROM r
    ^
  in the column id of row 1
  hint: carry such numbers as strings
[1]
