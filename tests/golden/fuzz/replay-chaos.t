# preview --chaos, on a sum that no order changes and then on a last write that one does.
--- sales.jsonl
{"id": 1, "till": "east", "cents": 250}
{"id": 2, "till": "east", "cents": 100}
{"id": 3, "till": "east", "cents": 70}
$ cp "$ROOT/tests/golden/fuzz/kiosk.yaml" flow.yaml
$ flowsim preview --input kiosk/sales=sales.jsonl --chaos 10
the reduced output is the same under 10 seeds
$ sed -i 's/, reduce: {strategy: sum}//' flow.yaml
$ cat sales.jsonl | flowsim preview --input kiosk/sales=- --chaos 10 --jobs 3
flow.yaml:21:15: error[depends-on-chaos]: what kiosk/tills holds under the key ["east"] depends on choices that production is free to make
          using: {sqlite: {}}
                  ^
  plainly: {"cents":70,"till":"east"}
  under chaos: {"cents":250,"till":"east"}
  fails with 3 shards: each shard has its own state, and combines and publishes its own output
  and when shard 1 of kiosk/tills publishes before shard 0
  found under the chaos seed 2
[1]
$ flowsim preview --input kiosk/sales=sales.jsonl --chaos 10 --state-dir state
flowsim: error[usage]: --chaos replays from nothing, and prints only a difference
  hint: leave out --state-dir, --state-from, --dump-state, --output-state, --stats and --trace
[2]
$ mkfifo open && exec 3<> open && flowsim preview --fixture open --timeout 50ms --chaos 2
flowsim: note[input-timeout]: no input came within --timeout
flowsim: note[empty-input]: the input was empty
the reduced output is the same under 2 seeds
