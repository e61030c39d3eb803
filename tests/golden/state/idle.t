# A derivation that sits out a run keeps its rows and its pending reads.
$ cp "$ROOT"/tests/golden/state/lending/* .
--- saw.jsonl
["yard/loans", {"tool": "saw", "member": "m1"}]
--- axe.jsonl
["yard/loans", {"tool": "axe", "member": "m1"}]
--- flow.sim.yaml
collections:
  yard/echo:
    key: [/tool]
    schema: {type: object, required: [tool], properties: {tool: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: late, source: yard/loans, shuffle: any, readDelay: 1h, lambda: "SELECT $tool, time('now') AS at;"}
$ flowsim preview --all --fixture saw.jsonl --state-dir s 2>/dev/null
["yard/held",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"others":0,"tool":"saw"}]
{"commit":true}
$ flowsim preview --name yard/held --fixture axe.jsonl --advance 90m --state-dir s
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"others":1,"tool":"axe"}
flowsim: note[pending-reads]: 2 delayed reads still pending; the next is due at 1970-01-01T02:00:00Z
  hint: run them with --advance, --until or --drain
flowsim: note[state-not-run]: yard/echo did not run: its saved state is kept, without this input
  hint: pass --all to keep every derivation in step
$ flowsim preview --name yard/echo --state-dir s
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"at":"01:30:00","tool":"saw"}
flowsim: note[state-not-run]: yard/held did not run: its saved state is kept, without this input
  hint: pass --all to keep every derivation in step
$ flowsim preview --all --advance 29m --dump-state --state-from s 2>/dev/null
{"advance":"29m","commit":true}
{"row":{"member":"m1","tool":"axe"},"shard":0,"state":"yard/held","table":"out"}
{"row":{"member":"m1","tool":"saw"},"shard":0,"state":"yard/held","table":"out"}
$ flowsim preview --all --advance 30m --dump-state --state-from s
{"advance":"30m","commit":true}
