# --stop-at ends the input at a line or an instant. What lies beyond may be anything.
$ cp $ROOT/tests/golden/preview/oven.yaml flow.yaml
--- f.jsonl
{"at": "2025-02-01T05:00:00Z"}
["bake/loaves", {"id": "rye"}] ["bake/loaves", {"id": "bun"}]

["bake/loaves",
  {"id": "cob"}]
{"advance": "3h"}
["bake/loaves", {"id": "bap"}]
{"advance": "3h"}
not JSON
--- show
flowsim preview "$@" 2> >(grep error >&2) | jq -rs 'map("\(.id) \(.went) \(.now[11:16])") | join(", ")'
$ for line in 1 2 3 4 6 7; do bash show --fixture f.jsonl --stop-at ./f.jsonl:$line; done

bun in 05:00, rye in 05:00
bun in 05:00, rye in 05:00
bun in 05:00, cob in 05:00, rye in 05:00
bun in 05:00, cob in 05:00, rye in 05:00, bun out 06:00, cob out 06:00, rye out 06:00
bun in 05:00, cob in 05:00, rye in 05:00, bun out 06:00, cob out 06:00, rye out 06:00, bap in 08:00
$ for at in 04:00 05:59 06:00 08:00; do bash show --fixture f.jsonl --stop-at "2025-02-01 $at"; done

bun in 05:00, cob in 05:00, rye in 05:00
bun in 05:00, cob in 05:00, rye in 05:00, bun out 06:00, cob out 06:00, rye out 06:00
bun in 05:00, cob in 05:00, rye in 05:00, bun out 06:00, cob out 06:00, rye out 06:00, bap in 08:00
$ flowsim preview --fixture f.jsonl --stop-at f.jsonl:7 > /dev/null
flowsim: note[pending-reads]: 1 delayed read still pending; the next is due at 2025-02-01T09:00:00Z
  hint: to see more, stop later
$ flowsim preview --fixture f.jsonl --stop-at f.jsonl:9 > /dev/null
f.jsonl:9:2: error[bad-json]: this is not valid JSON: invalid literal
    not JSON
     ^
  hint: JSON wants double quotes, no comments and no trailing commas
[1]
$ printf '["bake/loaves", {"id": "rye"}]' | bash show --fixture - --stop-at=-:1
rye in 00:00
$ echo '["bake/loaves", {"id": "rye"}]' | flowsim preview --fixture - --stop-at '<stdin>:2' > /dev/null
flowsim: error[line-not-reached]: --stop-at: the input ended before line 2 of <stdin>
  hint: name an earlier line
[1]
$ mkfifo open && exec 3<> open && sed -n 1,2p f.jsonl >&3 && bash show --fixture open --stop-at open:2
bun in 05:00, rye in 05:00
--- early.json
[{"id": "rye", "at": "2025-02-01T05:00:00Z"},
 {"id": "cob", "at": "2025-02-01T05:20:00Z"},
 {"id": "bap", "at": "2025-02-01T05:40:00Z"}]
--- late.jsonl
{"id": "bun", "at": "2025-02-01T05:10:00Z"}
{"id": "tin", "at": "2025-02-01T05:30:00Z"}
$ bash show --input bake/loaves=early.json --input bake/loaves=late.jsonl --time-field /at --stop-at early.json:2
rye in 05:00, bun in 05:10, cob in 05:20
$ echo '{"parcel": "p", "depot": "d", "kilos": 1, "at": 10} {"kilos": "no parcel", "at": 30}' |
>   flowsim preview --source $ROOT/specs/window --input post/parcels=- --time-field /at --stop-at 20 2> /dev/null | jq .parcel
"p"
$ printf '%s\n' '["bake/loaves", {"id": "rye"}]' '{"advance": "2h"}' > unset.jsonl && bash show --fixture unset.jsonl --stop-at 5400
rye in 00:00, rye out 01:00
$ flowsim preview --fixture unset.jsonl --stop-at 2025-02-01 > /dev/null
flowsim: error[clock-not-started]: --stop-at: the clock has been running from 1970, and a jump to 2025-02-01T00:00:00Z would expire everything
  hint: set the start first, with an `at` before any document or `advance`; outside a test, --start does it too
[1]
$ flowsim preview --fixture unset.jsonl --start 2025-02-02 --stop-at 2025-02-01
flowsim: error[clock-backwards]: --stop-at: 2025-02-01T00:00:00Z is in the past: the clock is at 2025-02-02T00:00:00Z
  hint: name a later instant
[1]
$ flowsim preview --fixture f.jsonl --stop-at g.jsonl:2
flowsim: error[line-not-reached]: --stop-at: the input has no file g.jsonl
  hint: the input is f.jsonl
[1]
$ flowsim preview --fixture f.jsonl --stop-at f.jsonl:0
flowsim: error[usage]: --stop-at: `f.jsonl:0` is neither an instant, such as 2024-06-01T10:00:00Z, nor a line, such as day.jsonl:12
  hint: see `flowsim preview --help`
[2]
$ flowsim preview --fixture f.jsonl --stop-at 2025-02-30T05:10:15
flowsim: error[usage]: --stop-at: `2025-02-30T05:10:15` is neither an instant, such as 2024-06-01T10:00:00Z, nor a line, such as day.jsonl:12
  hint: see `flowsim preview --help`
[2]
$ flowsim preview --fixture f.jsonl --stop-at f.jsonl:2 --drain
flowsim: error[usage]: --stop-at ends the run, so the clock cannot move on after it
  hint: leave out --advance, --until and --drain
[2]
