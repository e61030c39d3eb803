# Resuming, and every refusal, each of which leaves the folder as it was.
$ cp "$ROOT"/tests/golden/state/lending/* .
--- saw.jsonl
["yard/loans", {"tool": "saw", "member": "m1"}]
--- axe.jsonl
["yard/loans", {"tool": "axe", "member": "m1"}]
$ flowsim preview --fixture saw.jsonl --start 2025-05-01 --state-dir deep/s
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"others":0,"tool":"saw"}
flowsim: note[pending-reads]: 1 delayed read still pending; the next is due at 2025-05-01T02:00:00Z
  hint: run them with --advance, --until or --drain
$ cp -r deep/s before; flowsim preview --fixture axe.jsonl --state-from deep/s 2>/dev/null; diff -r before deep/s
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"others":1,"tool":"axe"}
$ flowsim preview --fixture saw.jsonl --state-dir deep/s
lend.sql:2:1: error[sql-error]: UNIQUE constraint failed: out.member, out.tool
    INSERT INTO out VALUES ($member, $tool);
    ^
  in statement 2 of the lambda
  in yard/held, transform lend, at 2025-05-01T00:00:00Z
  the document comes from saw.jsonl:1
  hint: if a document can come twice, use INSERT OR IGNORE or ON CONFLICT
[1]
$ flowsim preview --fixture axe.jsonl --state-dir deep/s >/dev/full
flowsim: error[write-failed]: cannot write standard output: no space left on device
[1]
$ for flag in '--shards 2' '--start 2025-06-01' '--seed-state tables.sql'; do
>   flowsim preview --fixture axe.jsonl --state-dir deep/s $flag; echo "status $?"; done
flowsim: error[shards-changed]: the state in deep/s has 1 shard, and this run has 2
  hint: pass --shards 1, or name a new folder
status 1
flowsim: error[already-started]: --start is for a first run, and this one continues from deep/s
  hint: leave the flag out, or name a new folder to start afresh
status 1
flowsim: error[already-started]: --seed-state is for a first run, and this one continues from deep/s
  hint: leave the flag out, or name a new folder to start afresh
status 1
$ sed 's/name: recall/name: fetch/' flow.yaml >renamed.yaml; flowsim preview --source renamed.yaml --state-dir deep/s
renamed.yaml:12:15: error[transform-gone]: reads of yard/loans are pending for the transform recall of yard/held, which is gone
          using: {sqlite: {migrations: [tables.sql]}}
                  ^
  resuming yard/held from deep/s
  hint: restore the transform, and run its reads with --drain before removing it
[1]
$ sed 's|yard/held|yard/kept|' flow.yaml >other.yaml; flowsim preview --source other.yaml --state-dir deep/s
flowsim: error[transform-gone]: reads of yard/loans are pending for the transform recall of yard/held, which is gone
  resuming yard/held from deep/s
  hint: restore the transform, and run its reads with --drain before removing it
[1]
$ sed 's/tables.sql/edited.sql/' flow.yaml >edited.yaml; sed 's/tool TEXT/tool ANY/' tables.sql >edited.sql
> flowsim preview --source edited.yaml --state-dir deep/s
edited.sql:1:1: error[migration-changed]: migration 1 has been edited since it ran on the saved state
    CREATE TABLE out (member TEXT, tool ANY, PRIMARY KEY (member, tool));
    ^
  resuming yard/held from deep/s
  hint: Flow never runs a migration again: restore it, and add a new one after it
[1]
$ flock deep/s flowsim preview --state-from deep/s
flowsim: error[state-busy]: another run is using the state in deep/s
  hint: wait for it to end, or give each run a folder of its own
[1]
$ flock --shared deep/s flowsim preview --state-dir deep/s
flowsim: error[state-busy]: another run is using the state in deep/s
  hint: wait for it to end, or give each run a folder of its own
[1]
$ flock --shared deep/s flowsim preview --state-from deep/s --drain
$ diff -r before deep/s
$ echo "UPDATE out SET tool = tool || '!';" >mark.sql; sed -i 's/tables.sql/tables.sql, mark.sql/' flow.yaml
> flowsim preview --state-dir deep/s --advance 1h; flowsim preview --state-dir deep/s --advance 1h --dump-state; ls deep/s
flowsim: note[pending-reads]: 1 delayed read still pending; the next is due at 2025-05-01T02:00:00Z
  hint: run them with --advance, --until or --drain
{"row":{"member":"m1","tool":"saw!"},"shard":0,"state":"yard/held","table":"out"}
generation-3
state.json
$ flowsim preview --fixture saw.jsonl --fixture saw.jsonl --state-dir new/s >/dev/null 2>&1; echo $?; test ! -e new
1
$ flowsim preview --state-from nowhere
flowsim: error[no-saved-state]: there is no saved state in nowhere
  hint: check the path, or save some there with --state-dir
[1]
$ flowsim preview --state-dir .
flowsim: error[not-a-state-folder]: . has other files in it, and no state.json
  hint: name a folder that flowsim saved, an empty one, or a new one
[1]
$ flowsim preview --state-dir flow.yaml
flowsim: error[unreadable-file]: cannot read flow.yaml: not a directory
[1]
$ flowsim preview --state-dir flow.yaml/s
flowsim: error[write-failed]: cannot write flow.yaml/s: not a directory
[1]
$ flowsim preview --state-dir ''
flowsim: error[usage]: --state-dir: the value is empty
  hint: see `flowsim preview --help`
[2]
$ flowsim preview --state-dir a --state-from b
flowsim: error[usage]: pass --state-dir or --state-from, not both
  hint: to branch off, copy the folder and give the copy to --state-dir
[2]
$ cp -r before d1; sed -i 's/"flowsim_state": 1/"flowsim_state": 2/' d1/state.json; flowsim preview --state-dir d1
flowsim: error[state-too-new]: d1/state.json is in format 2, and this flowsim reads formats up to 1
  hint: use the newer flowsim that saved it
[1]
$ cp -r before d2; sed -i s/saw/awl/ d2/*/*.jsonl; flowsim preview --state-dir d2
flowsim: error[bad-state]: d2/generation-1/2-yard-held-recall.jsonl is damaged: it has changed since it was saved
  resuming yard/held from d2
  hint: restore the state folder from a copy, or name a new one to start afresh
[1]
$ cp -r before d3; rm d3/*/*.sqlite; flowsim preview --state-dir d3
flowsim: error[bad-state]: d3 is damaged: d3/generation-1/1-yard-held-shard0.sqlite is missing
  resuming yard/held from d3
  hint: restore the state folder from a copy, or name a new one to start afresh
[1]
$ cp -r before d4; rm d4/state.json; flowsim preview --state-dir d4
flowsim: error[bad-state]: d4 is damaged: its state.json is missing
  hint: restore the state folder from a copy, or name a new one to start afresh
[1]
