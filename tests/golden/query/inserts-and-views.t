# INSERT gives a script rows of its own, and CREATE VIEW names a SELECT.
--- pens.sql
CREATE STREAM pens (at datetime64, pen string DEFAULT 'north', sheep int, shorn bool);
--- q
flowsim query "$(cat pens.sql) $1" "${@:2}" 2>&1 | grep -v '^    '
--- later.jsonl
{"at": "2025-04-01T09:00:00Z", "sheep": 9}
$ bash q "INSERT INTO pens (sheep, at) VALUES ('3', 60), (1 + 1, NULL);
>   SELECT * FROM pens; INSERT INTO pens VALUES (TIMESTAMP '2025-04-01 08:00:00', '{\"b\": 1, \"a\": 2}', 2.9, true)"
{"at":"1970-01-01T00:01:00.000Z","pen":"north","sheep":3,"shorn":null}
{"at":null,"pen":"north","sheep":2,"shorn":null}
{"at":"2025-04-01T08:00:00.000Z","pen":"{\"b\": 1, \"a\": 2}","sheep":2,"shorn":true}
$ bash q "INSERT INTO pens (sheep) VALUES (1), (2); INSERT INTO pens (sheep) VALUES (4);
>   SELECT sum(sheep) AS n, max(_tp_time) AS t FROM pens EMIT ON UPDATE" --input pens=later.jsonl --time-field /at
{"n":3,"t":"2025-04-01T09:00:00.000Z"}
{"n":7,"t":"2025-04-01T09:00:00.000Z"}
{"n":16,"t":"2025-04-01T09:00:00.000Z"}
$ bash q "INSERT INTO pens (at, sheep) VALUES (0, 1), (30, 5), (90, 7);
>   CREATE VIEW flocks AS SELECT window_end, sum(sheep) AS n FROM tumble(crowded, at, 1m) GROUP BY window_end;
>   CREATE VIEW crowded AS SELECT * FROM pens WHERE sheep > 2;
>   SELECT * FROM flocks; WITH pens AS (SELECT 0 AS sheep) SELECT max(sheep) AS most FROM crowded"
{"window_end":"1970-01-01T00:01:00.000Z","n":5}
{"window_end":"1970-01-01T00:02:00.000Z","n":7}
{"most":7}
$ for bad in 'INSERT INTO pen VALUES (1)' 'INSERT INTO pens (shep) VALUES (1)' 'INSERT INTO pens VALUES (1, 2)' \
>   'INSERT INTO pens (sheep, sheep) VALUES (1, 2)' 'INSERT INTO pens (sheep) VALUES (pen)' \
>   "INSERT INTO pens (sheep) VALUES ('many')" 'INSERT INTO pens SELECT 1' 'CREATE VIEW pens AS SELECT 1' \
>   'CREATE VIEW v AS SELECT * FROM w; CREATE VIEW w AS SELECT * FROM v' 'CREATE VIEW v AS SELECT goats FROM pens'; do
>   bash q "$bad; SELECT sheep FROM pens"; done
<query>:1:88: error[unknown-stream]: this script creates no stream `pen`
  hint: did you mean `pens`?
<query>:1:106: error[unknown-column]: pens has no column `shep`
  hint: did you mean `sheep`?
<query>:1:112: error[bad-query]: this row has 2 values for 4 columns
<query>:1:113: error[bad-query]: `sheep` is listed twice
<query>:1:121: error[bad-query]: an inserted value can read no column
  hint: text goes in single quotes; for a default, leave the column out of the list
<query>:1:64: error[bad-column]: `sheep` is "many", which is not of the type int
  in pens, at 1970-01-01T00:00:00Z
  the document comes from <query>:1
<query>:1:105: error[query-syntax]: expected `VALUES`, and found `SELECT`
  hint: to append the rows of a SELECT, write CREATE MATERIALIZED VIEW … INTO
<query>:1:88: error[bad-query]: `pens` already names a stream or a view
<query>:1:119: error[bad-query]: the view `w` reads itself
<query>:1:112: error[unknown-column]: pens has no column `goats`
