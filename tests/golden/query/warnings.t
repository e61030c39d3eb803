# What is probably a mistake, though the query runs.
--- q
exec flowsim query --input "rides=$ROOT/tests/golden/query/rides.jsonl" "$@"
--- late.jsonl
{"at": 10}
{"at": 70}
{"at": 20}
$ sh q "SELECT count(dok) FROM rides"
{"count(dok)":0}
<query>:1:14: warning[column-never-seen]: `dok` was always NULL: no document of rides had it
    SELECT count(dok) FROM rides
                 ^
  hint: check its spelling against the documents
$ sh q "SELECT count() n FROM tumble(rides, at, 1h) WHERE n > 1 GROUP BY window_end"
<query>:1:51: warning[column-never-seen]: `n` was always NULL: no document of rides had it
    SELECT count() n FROM tumble(rides, at, 1h) WHERE n > 1 GROUP BY window_end
                                                      ^
  hint: here it is a column, not the aggregate of that name, which HAVING can filter on
$ sh q "SELECT count() FROM tumble(rides, 1h) GROUP BY window_end"
{"count()":5}
<query>:1:21: warning[clock-never-moved]: this window goes by the clock, which never moved
    SELECT count() FROM tumble(rides, 1h) GROUP BY window_end
                        ^
  hint: pass --time-field, or give the window a time column
$ flowsim query "SELECT count() FROM walks"
{"count()":0}
<query>:1:21: warning[unfed-stream]: nothing fed the stream `walks`
    SELECT count() FROM walks
                        ^
  hint: pass --input walks=FILE, or a fixture that has it
$ sh q "SELECT count() FROM rides SETTINGS event_time_column = 'at', watermark_intervl = 1s"
<query>:1:36: note[idle-setting]: event_time_column does nothing here
    SELECT count() FROM rides SETTINGS event_time_column = 'at', watermark_intervl = 1s
                                       ^
<query>:1:62: note[idle-setting]: watermark_intervl does nothing here
    SELECT count() FROM rides SETTINGS event_time_column = 'at', watermark_intervl = 1s
                                                                 ^
  hint: did you mean `watermark_interval`?
{"count()":5}
$ flowsim query "SELECT count() n FROM tumble(s, at, 1m) GROUP BY window_end" --input s=late.jsonl
{"n":1}
{"n":1}
late.jsonl:3:1: note[late-rows]: the query at <query>:1 dropped 1 late row from windows that had closed
  the row from late.jsonl:2 had moved the watermark past it
  hint: wait longer for them with EMIT AFTER WATERMARK WITH DELAY
$ flowsim query "SELECT count() n FROM tumble(s, at, 1m) GROUP BY window_end
>   SETTINGS watermark_interval = '15s'" --input s=late.jsonl
{"n":2}
{"n":1}
$ echo '{"km": 1}' | flowsim query 'CREATE STREAM r (kms float, unread int, n int DEFAULT 2); SELECT kms, n FROM r' --input r=-
{"kms":null,"n":2}
<query>:1:18: warning[column-never-seen]: `kms` was always NULL: no document of r had it
    CREATE STREAM r (kms float, unread int, n int DEFAULT 2); SELECT kms, n FROM r
                     ^
  hint: check its spelling against the documents
