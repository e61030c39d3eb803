# A name means the same whether its SELECT streams or waits for the end.
--- hens.jsonl
{"hen": "Ada", "eggs": 2, "Coop": "east"}
{"hen": "Bea", "eggs": 6, "coop": "west", "ill": true}
--- coops.jsonl
{"hen": "Ada", "perch": 1}
{"hen": "Cy", "perch": 2}
--- q
flowsim query "$1" --input hens=hens.jsonl --input coops=coops.jsonl --ignore-unknown 2>&1 | grep -v '^  '
--- both
bash q "$1"
bash q "CREATE MATERIALIZED VIEW v AS $1"
$ bash both "SELECT eggs * 12 AS eggs, CAST(eggs - 2 AS bool) AS spare FROM hens WHERE eggs < 5"
{"eggs":24,"spare":false}
<query>:1:32: warning[dialect-differs]: `eggs` is the column here, and would be the alias in Proton
<query>:1:75: warning[dialect-differs]: `eggs` is the column here, and would be the alias in Proton
<query>:1:62: warning[dialect-differs]: `eggs` is the column here, and would be the alias in Proton
<query>:1:105: warning[dialect-differs]: `eggs` is the column here, and would be the alias in Proton
["v",{"eggs":24,"spare":false}]
$ bash both "SELECT eggs * 2 AS hen, eggs + 1 AS more FROM hens WHERE hen = 'Bea' AND more > 3"
{"hen":12,"more":7}
<query>:1:58: warning[dialect-differs]: `hen` is the column here, and would be the alias in Proton
["v",{"hen":12,"more":7}]
<query>:1:88: warning[dialect-differs]: `hen` is the column here, and would be the alias in Proton
$ bash both "SELECT HEN FROM hens WHERE eggs = 2"
{"HEN":"Ada"}
<query>:1:8: warning[dialect-differs]: `HEN` finds the column `hen` here, and in Proton case matters
["v",{"HEN":"Ada"}]
<query>:1:38: warning[dialect-differs]: `HEN` finds the column `hen` here, and in Proton case matters
$ bash both "SELECT *, perch + 1 AS perch FROM coops WHERE hen = 'Cy'"
{"hen":"Cy","perch":2,"perch:1":3}
<query>:1:11: warning[dialect-differs]: the * already gives `perch`, so this is `perch:1`; in Proton it would replace it
<query>:1:41: warning[dialect-differs]: the * already gives `perch`, so this is `perch:1`; in Proton it would replace it
["v",{"hen":"Cy","perch":2,"perch:1":3}]
$ bash q "SELECT coop, Coop FROM hens"
{"coop":null,"Coop":"east"}
{"coop":"west","Coop":null}
$ bash both "SELECT eggs < 3 AS ill FROM hens WHERE ill"
{"ill":0}
<query>:1:40: warning[dialect-differs]: `ill` is the column here, and would be the alias in Proton
<query>:1:70: error[bad-column]: this document is the first to have `ill`, and earlier rows took that name for something else
$ bash q "SELECT hen, eggs, perch FROM hens FULL JOIN coops USING (hen) ORDER BY hen"
{"hen":"Ada","eggs":2,"perch":1}
{"hen":"Bea","eggs":6,"perch":null}
{"hen":"Cy","eggs":null,"perch":2}
$ bash q "SELECT eggs FROM hens NATURAL JOIN coops"
{"eggs":2}
$ bash q "SELECT a.perch FROM coops a JOIN (hens JOIN coops USING (hen)) USING (hen, perch)"
{"perch":1}
$ bash q "SELECT * FROM foxes ORDER BY 2"
flowsim: note[empty-input]: the input was empty
<query>:1:15: warning[unfed-stream]: nothing fed the stream `foxes`
$ bash q "SELECT hen FROM hens, coops"
<query>:1:8: error[sql-error]: more than one table has a column `hen`
$ for join in 'ASOF JOIN' 'h ANY LEFT JOIN' 'LEFT SEMI JOIN' 'AS latest JOIN'; do
>   bash q "SELECT perch FROM hens $join coops USING (hen)"; done
<query>:1:24: error[bad-query]: there is no ASOF JOIN here
<query>:1:26: error[bad-query]: there is no ANY JOIN here
<query>:1:29: error[bad-query]: there is no SEMI JOIN here
{"perch":1}
$ bash q "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 3), two AS (SELECT 2)
>   SELECT n FROM up WHERE n NOT IN two UNION SELECT eggs FROM hens ORDER BY n DESC LIMIT 1, 2"
{"n":3}
{"n":2}
$ bash q "SELECT rowid, sum(eggs) OVER (w ROWS 1 PRECEDING) AS both,
>   (SELECT perch FROM coops WHERE hen = h.hen AND eggs > 0) AS perch FROM hens h WINDOW w AS (ORDER BY eggs DESC)"
{"rowid":2,"both":6,"perch":null}
{"rowid":1,"both":8,"perch":1}
$ bash q "SELECT hen FROM hens h GROUP BY hen HAVING (SELECT count() FROM coops WHERE sum(h.eggs) > 5)"
{"hen":"Bea"}
$ bash q "SELECT sum(eggs) AS laid FROM hens WHERE laid > 1"
<query>:1:42: error[bad-query]: `laid` is an aggregate, and here there are only rows
$ bash q "SELECT _tp_time FROM (SELECT hen FROM hens)"
<query>:1:8: error[sql-error]: the subquery has no column `_tp_time`
