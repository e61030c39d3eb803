# What compile refuses. It says where and why, and writes nothing.
$ cp $ROOT/tests/golden/compile/orchard.yaml flow.yaml
--- try
#!/bin/bash
# Compiles each line of the input, and prints the first line of what is said of it.
while read -r sql; do
  flowsim compile "$sql" --name orchard/out --out out "$@" 2>&1 | sed -n 1p
done
test ! -e out
$ flowsim compile --name orchard/out --out out \
>   "SELECT window_start, count() AS n FROM tumble(bins, at, 1h) GROUP BY 1 EMIT ON UPDATE"
<query>:1:77: error[cannot-compile]: the closing form publishes a window once, and not on each update
    SELECT window_start, count() AS n FROM tumble(bins, at, 1h) GROUP BY 1 EMIT ON UPDATE
                                                                                ^
  hint: use --form totals, whose collection is brought up to date by every row
[1]
$ bash try <<'SQL'
> SELECT block FROM bins
> SELECT count() FROM bins EMIT ON UPDATE
> SELECT count() FROM tumble(bins, at, 1h) AS a JOIN table(bins) AS b ON a.bin = b.bin GROUP BY window_start
> SELECT max(n) FROM (SELECT count() AS n FROM tumble(bins, at, 1h) GROUP BY window_start)
> SELECT count() FROM tumble((SELECT * FROM bins WHERE kilos > 0), at, 1h) GROUP BY window_start
> SELECT count() FROM tumble(table(bins), at, 1h) GROUP BY window_start
> CREATE STREAM bins (at datetime); SELECT count() FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT count() FROM tumble(bns, at, 1h) GROUP BY window_start
> SELECT count() FROM tumble(bins, at, 1h) GROUP BY window_start LIMIT 1
> SELECT count() FROM tumble(bins, at, 1h) GROUP BY window_start EMIT PERIODIC 1m
> SELECT count() FROM tumble(bins, at, 1h) GROUP BY window_start EMIT TIMEOUT 1m
> SELECT count() FROM tumble(bins, at, 1h) PARTITION BY block GROUP BY window_start LIMIT 1 BY window_start
> SELECT count() FROM session(bins, at, 1h) GROUP BY window_start, block LIMIT 1 BY block
> SELECT count() FROM session(bins, at, 1h, 8h) GROUP BY window_start
> SELECT count() FROM hop(bins, at, 1d, 7d, 'Europe/Oslo') GROUP BY window_start
> SELECT count() FROM hop(bins, at, 1M, 3M) GROUP BY window_start
> SELECT count() FROM hop(bins, at, 1s, 1001s) GROUP BY window_start
> SELECT count() FROM tumble(bins, at, 5h) GROUP BY window_start
> SQL
<query>:1:1: error[cannot-compile]: this SELECT has no time window
<query>:1:1: error[cannot-compile]: this SELECT has no time window
<query>:1:52: error[cannot-compile]: a window that is joined has no translation
<query>:1:1: error[cannot-compile]: a query around a window needs all of the window's results, and Flow's shards give theirs in no fixed order
<query>:1:28: error[cannot-compile]: a window over another query has no translation, since Flow's shards would reorder the rows between the two
<query>:1:28: error[cannot-compile]: table() waits for the end of its input, and a collection has none
<query>:1:1: error[cannot-compile]: a derivation is made of one SELECT, and no other statement
<query>:1:28: error[unknown-stream]: the catalog has no collection `bns`
<query>:1:64: error[cannot-compile]: LIMIT counts the rows of all shards, which share nothing
<query>:1:69: error[cannot-compile]: a derivation runs only when it reads a document, so it has no periodic ticks
<query>:1:69: error[cannot-compile]: a shard cannot tell that the whole stream has fallen quiet, so there is no TIMEOUT
<query>:1:55: error[cannot-compile]: these partitions close at different times, so what LIMIT BY ranks together depends on the order of the input
<query>:1:72: error[cannot-compile]: each group's sessions close on their own, so LIMIT BY has nothing to rank
<query>:1:21: error[cannot-compile]: a session with a cap has no translation
<query>:1:21: error[cannot-compile]: a hop with a time zone has no translation
<query>:1:21: error[cannot-compile]: the windows of this hop do not start at even intervals
<query>:1:21: error[cannot-compile]: this hop would write each row to 1001 windows, and the most is 1000
<query>:1:21: error[cannot-compile]: these windows overlap: one ends at 2020-01-01T01:00:00Z, and the next starts at 2020-01-01T00:00:00Z
$ bash try <<'SQL'
> SELECT count() FROM tumble(bins, checked, 1h) GROUP BY window_start
> SELECT count() FROM tumble(bins, block, 1h) GROUP BY window_start
> SELECT count() FROM tumble(bins, at, 1h) GROUP BY window_start, kilos
> SELECT count() FROM tumble(bins, at, 1h) GROUP BY window_start, at
> SELECT count() FROM tumble(bins, at, 1h) GROUP BY window_start, picker / 2
> SELECT sum(kilo) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT sum(tare) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT max(serial) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT count(photo) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT max(tags) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT count(DISTINCT extra) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT latest(kilos) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT count() FILTER (WHERE kilos > 1) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT count_if(rand() % 2) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT count_if(checked < date('now')) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT CURRENT_TIMESTAMP FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT floor(sum(kilos)) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT to_date(window_start) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT count_if(weighed > window_start) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT count() AS _meta FROM tumble(bins, at, 1h) GROUP BY window_start
> SQL
<query>:1:34: error[cannot-compile]: the schema does not require this time to be a `date-time`, and one document without it would stop the derivation
<query>:1:34: error[cannot-compile]: the schema does not require this time to be a `date-time`, and one document without it would stop the derivation
<query>:1:65: error[cannot-compile]: the type of this key is number or null, and Flow keys a collection only on strings, integers or booleans
<query>:1:65: error[cannot-compile]: a query groups this time by its instant, and Flow would key on its spelling
<query>:1:65: error[cannot-compile]: the type of this key is number or null, and Flow keys a collection only on strings, integers or booleans
<query>:1:12: error[cannot-compile]: the schema of orchard/bins does not declare `kilo`, so Flow has no parameter for it
<query>:1:12: error[cannot-compile]: a query reads `tare` as it is written, but Flow gives a lambda its `default` where it is missing
<query>:1:12: error[cannot-compile]: a query reads `serial` as it is written, but Flow gives a lambda a number, because of its `format`
<query>:1:14: error[cannot-compile]: a query reads `photo` as it is written, but Flow gives a lambda the bytes that its base64 spells
<query>:1:12: error[cannot-compile]: SQLite would not compare this as the query does, since it may be array or null
<query>:1:23: error[cannot-compile]: SQLite would not compare this as the query does, since it may be any type
<query>:1:8: error[cannot-compile]: the aggregate latest has no translation
<query>:1:8: error[cannot-compile]: an aggregate's FILTER has no translation
<query>:1:17: error[cannot-compile]: this reads random numbers, so a backfill would not give what the live run gave
<query>:1:27: error[cannot-compile]: this reads the clock, so a backfill would not give what the live run gave
<query>:1:8: error[cannot-compile]: this reads the clock, so a backfill would not give what the live run gave
<query>:1:8: error[cannot-compile]: Flow's SQLite has no math functions, such as floor
<query>:1:8: error[cannot-compile]: `to_date(window_start)` needs a function that Flow's SQLite lacks
<query>:1:17: error[cannot-compile]: this is read as an instant, but no schema says that it is a `date-time`
<query>:1:8: error[cannot-compile]: Flow cannot give a property the name `_meta`
$ bash try --form totals <<'SQL'
> SELECT count() FROM session(bins, at, 1h) GROUP BY window_start
> SELECT count() AS n FROM tumble(bins, at, 1h) GROUP BY window_start HAVING n > 1
> SELECT count() FROM tumble(bins, at, 1h) GROUP BY window_start, block LIMIT 1 BY window_start
> SELECT avg(kilos) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT max(at) FROM tumble(bins, at, 1h) GROUP BY window_start
> SELECT sum(kilos) * 2 FROM tumble(bins, at, 1h) GROUP BY window_start
> SQL
<query>:1:21: error[cannot-compile]: the totals form keeps no state, so it cannot tell which session a row is in
<query>:1:69: error[cannot-compile]: the totals form keeps no state, so it never has a whole window for HAVING to test
<query>:1:71: error[cannot-compile]: the totals form keeps no state, so it never has a whole window for LIMIT BY to rank
<query>:1:8: error[cannot-compile]: no reduction of Flow's adds up the shares of this aggregate
<query>:1:8: error[cannot-compile]: Flow's reductions would compare these instants as text
<query>:1:8: error[cannot-compile]: the totals form never has a whole aggregate to compute with
--- count.sql
SELECT block, count() AS n FROM tumble(bins, at, 1h) GROUP BY window_start, block
$ flowsim compile --file count.sql --out out --name orchard/bins
count.sql:1:1: error[cannot-compile]: the derivation would not be valid: `orchard/bins` is defined twice
    SELECT block, count() AS n FROM tumble(bins, at, 1h) GROUP BY window_start, block
    ^
  hint: rename or remove one of them
[1]
$ flowsim compile --file count.sql --out out --name 'orchard/a b'
flowsim: error[usage]: `orchard/a b` cannot name a collection
  hint: use letters, digits, `_`, `.` and `-`, with single slashes between the parts
[2]
$ flowsim compile --file count.sql --out out --name orchard/out --grace 500ms
flowsim: error[usage]: --grace is at least 1s
[2]
$ flowsim compile --file count.sql --out out --name orchard/out --grace 1h --form totals
flowsim: error[usage]: --grace is for the closing form, since totals never close a window
[2]
$ flowsim compile --out out --name orchard/out
flowsim: error[usage]: give the SQL either as an argument or with --file
  hint: see `flowsim compile --help`
[2]
$ ls
count.sql
flow.yaml
try
