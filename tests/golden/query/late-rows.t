# The note on late rows names the row that moved the watermark past the first of them.
--- late
for at in "${@:2}"; do echo "{\"at\": \"2026-07-01T09:${at#*/}Z\", \"k\": \"${at%/*}\"}"; done >in.jsonl
flowsim query "SELECT count() FROM $1" --input s=in.jsonl 2>&1 | grep 'note\|moved'
$ # The row that closed the window, and not a later one.
> bash late 'tumble(s, at, 1m) GROUP BY window_end' a/00:10 a/01:10 a/02:10 a/02:20 a/01:30 a/00:30
in.jsonl:5:1: note[late-rows]: the query at <query>:1 dropped 2 late rows from windows that had closed
  the row from in.jsonl:3 had moved the watermark past the first of them
$ # The window never had a row.
> bash late 'tumble(s, at, 1m) GROUP BY window_end' a/05:00 a/01:00
in.jsonl:2:1: note[late-rows]: the query at <query>:1 dropped 1 late row from windows that had closed
  the row from in.jsonl:1 had moved the watermark past it
$ # Each partition has a watermark of its own.
> bash late 'session(s, at, 1m) PARTITION BY k GROUP BY window_start' a/00:00 b/00:00 b/09:00 a/05:00 a/00:10
in.jsonl:5:1: note[late-rows]: the query at <query>:1 dropped 1 late row from windows that had closed
  the row from in.jsonl:4 had moved the watermark past it
