# version-1/ was saved by the first release. It must always open: never save it again.
--- flow.yaml
collections:
  yard/loans:
    key: [/tool]
    schema:
      type: object
      required: [tool, member]
      properties: {tool: {type: string}, member: {type: string}}
  yard/held:
    key: [/tool]
    schema: {type: object, required: [tool], properties: {tool: {type: string}}}
    derive:
      using: {sqlite: {migrations: [tables.sql]}}
      transforms:
        - {name: lend, source: yard/loans, shuffle: {key: [/member]}, lambda: lend.sql}
        - {name: recall, source: yard/loans, shuffle: {key: [/member]}, readDelay: 2h, lambda: recall.sql}
--- tables.sql
CREATE TABLE out (member TEXT, tool TEXT, PRIMARY KEY (member, tool));
--- lend.sql
SELECT $tool, count(*) AS others FROM out WHERE member = $member;
INSERT INTO out VALUES ($member, $tool);
--- recall.sql
DELETE FROM out WHERE member = $member AND tool = $tool;
--- more.jsonl
["yard/loans", {"tool": "awl", "member": "m1"}]
{"advance": "1h"}
["yard/loans", {"tool": "adze", "member": "m1"}]
$ sed -i '1s/AS others/AS others, $flow_published_at AS stamp, random() % 1000 AS luck/' lend.sql
$ cp -r $ROOT/tests/golden/state/version-1 s
$ flowsim preview --fixture more.jsonl --shards 2 --state-dir s --trace --dump-state
2025-05-01T01:00:00Z  shard 0  lend    more.jsonl:1  changed 1  emitted 1
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"luck":28,"others":2,"stamp":"2025-05-01T01:00:00.000002000Z","tool":"awl"}
2025-05-01T02:00:00Z  shard 0  recall  first.jsonl:2  changed 1  emitted 0
2025-05-01T02:00:00Z  shard 0  lend    more.jsonl:3   changed 1  emitted 1
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"luck":-375,"others":2,"stamp":"2025-05-01T02:00:00.000000000Z","tool":"adze"}
{"row":{"member":"m1","tool":"adze"},"shard":0,"state":"yard/held","table":"out"}
{"row":{"member":"m1","tool":"awl"},"shard":0,"state":"yard/held","table":"out"}
{"row":{"member":"m1","tool":"axe"},"shard":0,"state":"yard/held","table":"out"}
{"row":{"member":"m2","tool":"hoe"},"shard":0,"state":"yard/held","table":"out"}
flowsim: note[pending-reads]: 4 delayed reads still pending; the next is due at 2025-05-01T03:00:00Z
  hint: run them with --advance, --until or --drain
