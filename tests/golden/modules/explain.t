# --explain shows a module's state around each transaction.
# needs: deno
--- tally.ts
import { IDerivation } from "flow/lock/tally.ts";

export class Derivation extends IDerivation {
  seen: Record<string, number> = {};
  enter({ doc }: any) {
    console.error("boat", doc.id);
    return [{ id: doc.id, saw: this.seen[doc.id] = (this.seen[doc.id] ?? 0) + 1 }];
  }
  startCommit() { return { state: { updated: { seen: this.seen }, mergePatch: true } }; }
}
--- in.jsonl
["lock/boats", {"id": 1}]
["lock/boats", {"id": 2}]
{"commit": true}
["lock/boats", {"id": 3}]
{"commit": true}
["lock/boats", {"id": 1}]
$ bash "$ROOT/tests/golden/modules/catalog.sh" typescript
$ flowsim preview --fixture in.jsonl --explain 1
lock/tally: boat 1
lock/tally: boat 2
lock/tally: boat 3
lock/tally: boat 1
lock/tally published 2 documents under [1].

Document 1: {"id":1,"saw":1}
  at         1970-01-01T00:00:00Z
  read       {"id":1}
  from       in.jsonl:1, in lock/boats
  transform  enter
  method     tally.ts:5, enter
  state      before {}
             after  {"seen":{"1":1,"2":1}}  (over a transaction of 2 reads)
  earlier    no read of this run with the shuffle key [1]

Document 2: {"id":1,"saw":2}
  at         1970-01-01T00:00:00Z
  read       {"id":1}
  from       in.jsonl:6, in lock/boats
  transform  enter
  method     tally.ts:5, enter
  state      before {"seen":{"1":1,"2":1,"3":1}}
             after  {"seen":{"1":2,"2":1,"3":1}}
  earlier    1 read with the shuffle key [1]
             in.jsonl:1, as above
$ # Of a large state, only what changed for that key.
> flowsim preview --fixture in.jsonl --explain 2 --initial-state "$(jq -nc '{log: [range(500)]}')" 2>/dev/null | tail -n 3
  state      before {}
             after  {"seen":{"2":1}}  (an excerpt, over a transaction of 2 reads)
  earlier    no read of this run with the shuffle key [2]
$ sed -i 's/^  startCommit/  async flush() { return [{ id: 9, saw: 0 }]; }\n&/' tally.ts
$ flowsim preview --fixture in.jsonl --explain 9 2>/dev/null | grep -m 1 -B 3 method
  read       {"id":2}
  from       in.jsonl:2, in lock/boats
  transform  enter
  method     tally.ts:9, flush
