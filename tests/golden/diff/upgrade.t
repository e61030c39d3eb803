# --upgrade-at hands the baseline's state and pending reads to the catalog, part of the way through.
$ cp $ROOT/tests/golden/preview/oven.yaml old.yaml && sed "s/'in'/'IN'/; s/'out'/'OUT'/" old.yaml > flow.yaml
--- f.jsonl
{"at": "2025-02-01T05:00:00Z"}
["bake/loaves", {"id": "rye"}]
{"advance": "90m"}
["bake/loaves", {"id": "bun"}]
--- upgrade
flowsim diff --baseline old.yaml --fixture f.jsonl --output jsonl --upgrade-at "2025-02-01 $1" "${@:2}" 2> >(grep -o '\(error\|note\)\[[a-z-]*' >&2) |
  jq -rs '"changed: " + (map("\(.key[0]) \(.after.went) \(.after.now[11:16])") | join(", "))'
$ for at in 04:00 05:30 06:00; do bash upgrade $at --drain; done
changed: bun OUT 07:30, rye OUT 06:00
changed: bun OUT 07:30, rye OUT 06:00
changed: bun OUT 07:30
$ bash upgrade 06:30 --advance 1h 2> /dev/null
changed: bun OUT 07:30
$ bash upgrade 07:00 --advance 1h 2> /dev/null
changed: bun OUT 07:30
$ bash upgrade 07:30 --until '2025-02-01 07:00' 2> /dev/null
changed: 
$ flowsim diff --baseline old.yaml --fixture f.jsonl --upgrade-at 2025-02-02
bake/oven: 0 added, 0 removed, 0 changed, 2 equal
flowsim: note[nothing-after-upgrade]: no input came after 2025-02-02T00:00:00Z, so the catalog ran only its migrations and the reads that were pending
  hint: give --upgrade-at an earlier instant
$ sed -i 's/name: unload/name: remove/' flow.yaml
$ flowsim diff --baseline old.yaml --fixture f.jsonl --upgrade-at '2025-02-01 05:30'
flow.yaml:7:15: error[transform-gone]: reads of bake/loaves are pending for the transform unload of bake/oven, which is gone
          using: {sqlite: {}}
                  ^
  resuming bake/oven from the baseline's state
  with the catalog
  hint: restore the transform, and run its reads with --drain before removing it
[1]
$ flowsim diff --baseline old.yaml --fixture f.jsonl --upgrade-at '2025-02-01 06:15' --drain
bake/oven: 0 added, 0 removed, 1 changed, 1 equal
  /went changed under 1 key
  changed ["bun"]  /went "out" -> "OUT"
flow.yaml:13:17: note[backfill-not-run]: remove read only what came after the upgrade, while in Flow it would read all of bake/loaves
            - name: remove
                    ^
  hint: leave out --upgrade-at to see it read all the input
$ sed 's/required: \[id\]/required: [id, crust]/; s/ AS now/, 1 AS crust/' old.yaml > flow.yaml
$ flowsim diff --baseline old.yaml --fixture f.jsonl --upgrade-at '2025-02-01 06:15'
f.jsonl:2:1: error[schema-violation]: the document lacks the required property `crust`
  schema: flow.yaml:5
  while reducing what this line led to in bake/oven
  with the catalog's schema, on what came before the upgrade
  hint: change the value, or the schema if the value is right
[1]
$ sed 1d f.jsonl | flowsim diff --source old.yaml --baseline old.yaml --fixture - --upgrade-at 2025-02-01
flowsim: error[clock-not-started]: --upgrade-at: the clock has been running from 1970, and a jump to 2025-02-01T00:00:00Z would expire everything
  with the baseline
  hint: set the start first, with an `at` before any document or `advance`; outside a test, --start does it too
[1]
$ flowsim diff --baseline old.yaml --fixture f.jsonl --upgrade-at 2025-02-02 --stop-at 2025-02-01
flowsim: error[usage]: --stop-at is before --upgrade-at, so the catalog would never run
[2]
