# Declared streams, random streams and views.
--- q
exec flowsim query --input "rides=$ROOT/tests/golden/query/rides.jsonl" "$@"
--- rollup.sql
CREATE MATERIALIZED VIEW by_hour INTO hours AS
  SELECT window_start AS hour, max(km) AS best FROM tumble(minutes, minute, 1h) GROUP BY hour;
CREATE MATERIALIZED VIEW by_minute INTO minutes AS
  SELECT window_start AS minute, sum(km) AS km FROM tumble(rides, at, 1m) GROUP BY minute;
--- dice.sql
CREATE RANDOM STREAM dice (pips int DEFAULT rand() % 6 + 1) SETTINGS eps = 50;
SELECT count() n, min(pips), max(pips) FROM tumble(dice, 2s) GROUP BY window_start LIMIT 2;
$ sh q --file rollup.sql
["minutes",{"minute":"2025-03-03T08:00:00.000Z","km":11}]
["minutes",{"minute":"2025-03-03T08:01:00.000Z","km":7}]
["minutes",{"minute":"2025-03-03T08:03:00.000Z","km":1.5}]
["hours",{"hour":"2025-03-03T08:00:00.000Z","best":11}]
$ sh q "$(cat rollup.sql) SELECT count() FROM by_minute"
{"count()":3}
$ sh q "CREATE MATERIALIZED VIEW b INTO doubled AS SELECT max(n) * 2 AS n FROM counted;
>   CREATE MATERIALIZED VIEW a INTO counted AS SELECT count() n FROM rides"
["counted",{"n":5}]
["doubled",{"n":10}]
$ sh q "CREATE STREAM rides (at datetime64(3), km float, paid string, fare nullable(int) DEFAULT km * 3);
>   SELECT * FROM rides LIMIT 1"
{"at":"2025-03-03T08:00:05.000Z","km":2.0,"paid":"true","fare":6}
$ sh q "CREATE STREAM rides (at datetime) SETTINGS event_time_column = 'at';
>   SELECT window_end, count() n FROM tumble(rides, 1h) GROUP BY 1"
{"window_end":"2025-03-03T09:00:00.000Z","n":5}
$ sh q "CREATE STREAM rides (dock int); SELECT * FROM rides"
<query>:1:22: error[bad-column]: `dock` is "a", which is not of the type int
    CREATE STREAM rides (dock int); SELECT * FROM rides
                         ^
  in rides, at 1970-01-01T00:00:00Z
  the document comes from $ROOT/tests/golden/query/rides.jsonl:1
[1]
$ flowsim query --file dice.sql --advance 5s
{"n":99,"min(pips)":1,"max(pips)":6}
{"n":100,"min(pips)":1,"max(pips)":6}
$ flowsim query --file dice.sql
dice.sql:1:1: error[endless-stream]: a random stream makes rows only as the clock moves
    CREATE RANDOM STREAM dice (pips int DEFAULT rand() % 6 + 1) SETTINGS eps = 50;
    ^
  hint: say for how long, with --advance or --until
[1]
