# An aggregate without a window gives running totals under EMIT.
--- in.jsonl
{"at": "2025-06-01T12:00:00Z"}
["farm/eggs", {"hen": "b", "n": 1}]
["farm/eggs", {"hen": "a", "n": 2}]
{"advance": "15s"}
["farm/eggs", {"hen": "b", "n": 4}]
{"advance": "20s"}
["farm/eggs", {"hen": "c", "n": 8}]
--- q
flowsim query --fixture in.jsonl "$@" 2>&1 | grep -v '^ ' | paste -s -d ' '
$ for emit in 'STREAM' 'ON UPDATE' 'PERIODIC 10s' 'PERIODIC 10s ON UPDATE' 'PERIODIC 10s REPEAT'; do
>   sh q "SELECT hen, sum(n) AS n FROM eggs GROUP BY hen EMIT $emit"; done
{"hen":"a","n":2} {"hen":"b","n":5} {"hen":"c","n":8}
{"hen":"a","n":2} {"hen":"b","n":1} {"hen":"b","n":5} {"hen":"c","n":8}
{"hen":"a","n":2} {"hen":"b","n":1} {"hen":"a","n":2} {"hen":"b","n":5} {"hen":"c","n":8}
{"hen":"a","n":2} {"hen":"b","n":1} {"hen":"b","n":5} {"hen":"c","n":8}
{"hen":"a","n":2} {"hen":"b","n":1} {"hen":"a","n":2} {"hen":"b","n":5} {"hen":"a","n":2} {"hen":"b","n":5} {"hen":"c","n":8}
$ sh q "SELECT count() AS n FROM eggs EMIT PERIODIC 10s" --no-drain
{"n":2} {"n":3}
$ sh q "SELECT latest(hen) AS hen FROM (SELECT * FROM eggs WHERE n > 1) HAVING count() > 1 EMIT ON UPDATE"
{"hen":"b"} {"hen":"c"}
$ sh q "SELECT max(total) AS most FROM (SELECT sum(n) AS total FROM tumble(eggs, 10s) GROUP BY window_end) EMIT ON UPDATE"
{"most":3} {"most":4} {"most":8}
$ for bad in 'sum(n) FROM eggs EMIT AFTER WATERMARK' 'sum(n) FROM eggs EMIT ON UPDATE AND TIMEOUT 5s' \
>   'hen, sum(n) FROM eggs EMIT ON UPDATE' 'count() FROM eggs, hens EMIT ON UPDATE'; do sh q "SELECT $bad"; done
<query>:1:30: error[bad-query]: this option needs a tumble, hop or session in FROM
<query>:1:44: error[bad-query]: this option needs a tumble, hop or session in FROM
<query>:1:8: error[ungrouped-column]: `hen` is neither grouped nor aggregated
<query>:1:27: error[bad-query]: a window can be joined only to table(stream)
