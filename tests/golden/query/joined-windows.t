# A window joined to table(…) reads all of that stream, whenever it came.
--- in.jsonl
{"at": "2025-06-01T12:00:00Z"}
["farm/eggs", {"hen": "ada", "n": 1, "t": 0}]
["farm/eggs", {"hen": "bea", "n": 2, "t": 5}]
{"advance": "15s"}
["farm/eggs", {"hen": "cleo", "n": 4, "t": 70}]
{"advance": "15s"}
["farm/eggs", {"hen": "ada", "n": 8, "t": 10}]
["farm/hens", {"hen": "ada", "coop": 1, "free": true}]
["farm/hens", {"hen": "bea", "coop": 1, "free": false}]
["farm/hens", {"hen": "bea", "coop": 2, "free": false}]
["farm/coops", {"id": 1, "name": "east"}]
--- q
flowsim query --fixture in.jsonl --ignore-unknown "$@" 2>&1 | grep -v '^ '
$ sh q "SELECT free, sum(n) AS n FROM tumble(eggs, 20s) e JOIN table(hens) h ON e.hen = h.hen GROUP BY window_start, free"
{"free":false,"n":4}
{"free":true,"n":1}
{"free":true,"n":8}
$ sh q "SELECT name, group_array(e.hen) AS hens FROM tumble(eggs, 1h) AS e LEFT JOIN table(hens) AS h USING (hen)
>   LEFT JOIN table(coops) c ON c.id = h.coop GROUP BY window_start, name"
{"name":null,"hens":["bea","cleo"]}
{"name":"east","hens":["ada","bea","ada"]}
$ sh q "SELECT window_end, sum(n) AS n FROM tumble(eggs, t, 1m) e JOIN table(hens) h ON e.hen = h.hen AND free
>   GROUP BY window_end" --no-drain
{"window_end":"1970-01-01T00:01:00.000Z","n":1}
in.jsonl:7:1: note[late-rows]: the query at <query>:1 dropped 1 late row from windows that had closed
$ sh q "SELECT count() AS n FROM tumble(eggs, 1h) e JOIN table(hens) h ON e.hen = h.hen GROUP BY window_end EMIT ON UPDATE"
{"n":3}
{"n":4}
$ sh q "SELECT max(n) AS most FROM (SELECT count() AS n FROM tumble(eggs, 20s) e JOIN table(hens) h ON e.hen = h.hen
>   GROUP BY window_end)"
{"most":3}
$ for join in 'JOIN hens h ON e.hen = h.hen' 'RIGHT JOIN table(hens) h ON e.hen = h.hen' \
>   'JOIN tumble(hens, 1m) h ON e.hen = h.hen' 'JOIN table(hens) h ON h.at < window_end' \
>   'JOIN table(hens) h ON h.coop IN (SELECT id FROM coops)'; do
>   sh q "SELECT count() FROM tumble(eggs, 1m) e $join GROUP BY window_end"; done
<query>:1:45: error[bad-query]: a window can be joined only to table(stream)
<query>:1:40: error[bad-query]: a window has no RIGHT JOIN
<query>:1:45: error[bad-query]: a window can be joined only to table(stream)
<query>:1:69: error[bad-query]: a row is joined before it has a window_end
<query>:1:73: error[bad-query]: a streaming query has no subqueries or parameters
