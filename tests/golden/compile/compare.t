# Given input, compile replays the query beside the derivation.
$ cp $ROOT/tests/golden/compile/orchard.yaml flow.yaml; cp $ROOT/tests/golden/compile/bins.jsonl .
--- count.sql
SELECT count() AS n, sum(weighed) AS kilos FROM tumble(bins, at, 10m) GROUP BY window_start, block
$ flowsim compile --file count.sql --name hourly/bins --out same --input bins=- --shards 4 < bins.jsonl 2>&1 | tail -1
on this input, it gives the same as the query: 4 rows
$ tac bins.jsonl > backwards.jsonl
> flowsim compile --file count.sql --name orchard/n --out late --input bins=backwards.jsonl
count.sql:1:49: warning[compile-differs]: on this input, the query and orchard/n differ, first under the key ["east","2025-09-08T07:10:00.000Z"]
    SELECT count() AS n, sum(weighed) AS kilos FROM tumble(bins, at, 10m) GROUP BY window_start, block
                                                    ^
  the query: no document
  the derivation: {"block":"east","n":1,"window_start":"2025-09-08T07:10:00.000Z"}
  cause: the query dropped 4 late rows, the first from backwards.jsonl:2; the derivation drops a row only if its own group has moved on
  hint: wait longer for late rows with EMIT AFTER WATERMARK WITH DELAY
wrote late/flow.yaml
wrote late/tables.sql
wrote late/arrive.sql
wrote late/timer.sql
--- stalled.jsonl
{"at": "2025-09-08T07:01:00Z"}
["orchard/bins", {"bin": 1, "at": "2025-09-08T07:01:00Z", "block": "east", "grade": "first"}]
{"advance": "20m"}
["orchard/bins", {"bin": 2, "at": "2025-09-08T07:02:00Z", "block": "east", "grade": "first"}]
$ flowsim compile --file count.sql --name orchard/n --out short --fixture stalled.jsonl
count.sql:1:49: warning[compile-differs]: on this input, the query and orchard/n differ, first under the key ["east","2025-09-08T07:00:00.000Z"]
    SELECT count() AS n, sum(weighed) AS kilos FROM tumble(bins, at, 10m) GROUP BY window_start, block
                                                    ^
  the query: {"block":"east","n":2,"window_start":"2025-09-08T07:00:00.000Z"}
  the derivation: {"block":"east","n":1,"window_start":"2025-09-08T07:00:00.000Z"}
  cause: the timer closed windows 11m after an earlier row, too soon for 1 row, the first from stalled.jsonl:4
  hint: keep quiet groups open for longer with --grace
wrote short/flow.yaml
wrote short/tables.sql
wrote short/arrive.sql
wrote short/timer.sql
$ flowsim compile --file count.sql --name orchard/n --out quiet --fixture stalled.jsonl --allow compile-differs 2>&1 | tail -1
wrote quiet/timer.sql
$ flowsim compile --file count.sql --name orchard/n --out patient --fixture stalled.jsonl --grace 11m 2>&1 | tail -1
on this input, it gives the same as the query: 1 row
$ flowsim compile "$(cat count.sql) EMIT ON UPDATE" --form totals --name orchard/n --out updates \
>   --input bins=bins.jsonl --commit-every 1 2>&1 | tail -1
on this input, it gives the same as the query: 4 rows
$ flowsim compile --file count.sql --name orchard/n --out unfed --fixture /dev/null
flowsim: note[empty-input]: the input was empty
count.sql:1:56: warning[unfed-stream]: nothing fed the stream `bins`
    SELECT count() AS n, sum(weighed) AS kilos FROM tumble(bins, at, 10m) GROUP BY window_start, block
                                                           ^
  hint: pass --input bins=FILE, or a fixture that has it
wrote unfed/flow.yaml
wrote unfed/tables.sql
wrote unfed/arrive.sql
wrote unfed/timer.sql
$ echo '{"bin": 7}' | flowsim compile --file count.sql --name orchard/n --out bad --input bins=- 2>&1 | sed -n 1p; test ! -e bad
<stdin>:1:1: error[schema-violation]: the document lacks the required properties `at`, `block`, `grade`
$ echo '{"bin": 7, "at": "2025-09-08T07:01:00Z", "block": "east", "grade": "first", "weighed": "a lot"}' |
>   flowsim preview --source same --input orchard/bins=- 2>&1 | grep -o -m1 'not a number: a lot'
not a number: a lot
[1]
