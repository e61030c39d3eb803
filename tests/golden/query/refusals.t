# Each line of bad.sql is refused at its fault, and so is a query too large to run.
--- bad.sql
SELECT count() FROM tumble(s, 1m)
SELECT tumble_start(t, 1m), hop_end(t, 1m, 2m) FROM s
SELECT km FROM tumble(s, 1m) GROUP BY window_end
SELECT other.km FROM tumble(s, 1m) GROUP BY window_end, km
SELECT * FROM tumble(s, 1m) GROUP BY window_end
SELECT a AS b, b AS a FROM tumble(s, 1m) GROUP BY window_end
SELECT sum(count()) FROM tumble(s, 1m) GROUP BY window_end
SELECT quantile(km, 2) FROM tumble(s, 1m) GROUP BY window_end
SELECT 1 FROM tumble(s, 1m) JOIN t GROUP BY window_end
SELECT 1 FROM tumble(s, 1.5h) GROUP BY window_end
SELECT 1 FROM tumble(s, 9223372036854775807y) GROUP BY window_end
SELECT 1 FROM tumble(s, 1d, 'Mars/Tharsis') GROUP BY window_end
SELECT 1 FROM hop(s, 5m, 1m) GROUP BY window_end
SELECT 1 FROM session(s, t, '1m', 5m) GROUP BY window_end
SELECT 1 FROM session(s, 1m) GROUP BY window_end SETTINGS watermark_interval = 1s, watermark_interval = 2s
WITH c(t) AS (SELECT at FROM s) SELECT 1 FROM tumble(c, t, 1m) GROUP BY window_end
SELECT km FROM s LIMIT 1 BY dock
SELECT km FROM s EMIT PERIODIC 1s
SELECT nothing_of_the_kind(km) FROM s
SELECT 1 FROM s, S
SELECT 1 FROM sqlite_master
DROP TABLE s
CREATE STREAM s (a money); SELECT 1
CREATE STREAM s (a int); SELECT max(b) FROM tumble(s, 1m) GROUP BY window_end
CREATE MATERIALIZED VIEW v INTO s AS SELECT * FROM s
CREATE MATERIALIZED VIEW v INTO s AS SELECT count() FROM t; CREATE MATERIALIZED VIEW w INTO t AS SELECT * FROM s
CREATE MATERIALIZED VIEW v INTO t AS SELECT * FROM s; CREATE MATERIALIZED VIEW v INTO u AS SELECT * FROM s
--- refuse
cat > q.sql
flowsim query --file q.sql >out 2>&1 && echo accepted
head -1 out
--- doubling
echo "SELECT count() a0"
for i in $(seq "$1"); do echo ", a$((i - 1)) + a$((i - 1)) AS a$i"; done
$ while read -r sql; do echo "$sql" | sh refuse; done < bad.sql
q.sql:1:21: error[missing-window-bound]: a windowed query must group by window_start or window_end
q.sql:1:29: error[mixed-windows]: this SELECT mixes tumble and hop windows
q.sql:1:8: error[ungrouped-column]: `km` is neither grouped nor aggregated
q.sql:1:8: error[unknown-column]: this SELECT reads no `other`
q.sql:1:8: error[bad-query]: a windowed SELECT has no *, DISTINCT or WINDOW
q.sql:1:16: error[bad-query]: `b` is defined in terms of itself
q.sql:1:12: error[bad-query]: an aggregate cannot stand here, where there are only rows
q.sql:1:21: error[bad-query]: a quantile is a number from 0 to 1
q.sql:1:34: error[bad-query]: a window can be joined only to table(stream)
q.sql:1:15: error[bad-window]: these are not the arguments of tumble
q.sql:1:25: error[bad-window]: a window's size may be 1,000 years at most
q.sql:1:29: error[unknown-zone]: unknown time zone `Mars/Tharsis`
q.sql:1:22: error[bad-window]: a hop's slide is longer than its size
q.sql:1:15: error[bad-window]: these are not the arguments of session
q.sql:1:84: error[bad-query]: watermark_interval is set twice
q.sql:1:54: error[bad-query]: a window needs a stream to read
q.sql:1:18: error[bad-query]: this clause needs a tumble, hop or session in FROM
q.sql:1:18: error[bad-query]: this EMIT needs a window or an aggregate
q.sql:1:8: error[sql-error]: no such function: nothing_of_the_kind
q.sql:1:18: error[bad-query]: SQLite cannot tell `S` from `s`
q.sql:1:15: error[bad-query]: SQLite keeps names that start with sqlite_
q.sql:1:1: error[query-syntax]: expected SELECT, WITH, CREATE or INSERT, and found `DROP`
q.sql:1:18: error[bad-query]: there is no type `money`
q.sql:1:37: error[unknown-column]: s has no column `b`
q.sql:1:52: error[bad-query]: the view `v` feeds itself, through `s`
q.sql:1:112: error[bad-query]: the view `v` feeds itself, through `s`
q.sql:1:55: error[bad-query]: `v` is created twice
$ { echo SELECT; seq 50000 | sed 's/.*/(/'; } | sh refuse
q.sql:129:1: error[nesting-limit]: this query nests deeper than the limit of 128
$ { echo SELECT 1; seq 50000 | sed 's/.*/+ 1/'; } | sh refuse
q.sql:1002:1: error[nesting-limit]: this expression has too many operators
$ sh doubling 60 | sh refuse
q.sql:4:8: error[nesting-limit]: with its aliases written out, this is too long
$ { sh doubling 12; seq -f ', a12 AS b%g' 1000; echo 'FROM tumble(s, 1m) GROUP BY window_end'; } | sh refuse
q.sql:1:8: error[nesting-limit]: with its aliases written out, this is too long
$ { echo SELECT 0; seq -f ', sum(c%g)' 5000; echo 'FROM tumble(s, 1m) GROUP BY window_end'; } | sh refuse
q.sql:2001:3: error[bad-query]: a SELECT has at most 2000 columns
$ printf 'SELECT 1 -- one\r, 2' > mac.sql; flowsim query --file mac.sql
mac.sql:1:10: error[query-syntax]: this comment runs on past a carriage return
    SELECT 1 -- one\u000d, 2
             ^
  hint: end lines with LF or CRLF
[1]
$ printf 'SELECT a\302\240b FROM t' > pasted.sql; flowsim query --file pasted.sql
pasted.sql:1:9: error[query-syntax]: SQL takes this for a letter
    SELECT a b FROM t
            ^
  column 9 holds a no-break space
  hint: retype it as a plain space
[1]
