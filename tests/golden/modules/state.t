# Saved state, restarts, shards and the tests' instances, in V1 and in V2.
# needs: deno pydantic
--- tally.ts
import { IDerivation } from "flow/lock/tally.ts";

let inMemory = 0;
export class Derivation extends IDerivation {
  count: number;
  constructor(open: any) { super(open); this.count = open.state.count ?? 0; }
  enter({ doc }: any) {
    console.error("boat", doc.id);
    return [{ id: doc.id, saw: [++this.count, ++inMemory] }];
  }
  startCommit() { return { state: { updated: { count: this.count, gone: null }, mergePatch: true } }; }
  // async reset() { this.count = inMemory = 0; }
}
--- tally.py
from lock.tally import ConnectorState, Document, IDerivation

class Derivation(IDerivation):
    def __init__(self, open):
        self.known, self.ids, self.has_told = sorted(open.state), [], False

    async def enter(self, read):
        self.ids.append(read.doc.id)
        return
        yield

    async def flush(self, patches, flushed):
        self.has_told = flushed.more = not self.has_told
        if self.has_told:
            flushed.state = ConnectorState(updated={str(id): 1 for id in self.ids}, merge_patch=True)
        elif self.ids:
            yield Document(id=self.ids.pop(), saw=[len(patches), sum(map(len, patches)), self.known])
            self.ids = []
--- tests.yaml
import: [flow.yaml]
tests:
  lock/tests/b:
    - ingest: {collection: lock/boats, documents: [{id: 2}]}
    - verify: {collection: lock/tally, documents: [{id: 2, saw: [1, 1]}]}
  lock/tests/a:
    - ingest: {collection: lock/boats, documents: [{id: 1}]}
    - verify: {collection: lock/tally, documents: [{id: 1, saw: [1, 1]}]}
--- act
# Reads a boat for each act, in one transaction, and prints what the module saw.
acts=(); while [[ $1 && $1 != -* ]]; do acts+=("$1"); shift; done
{ echo '{"at": "2031-05-06T07:08:09Z"}'
  for at in "${!acts[@]}"; do echo "[\"lock/boats\", {\"id\": $at, \"act\": \"${acts[at]}\"}]"; done
} >in.jsonl
flowsim preview --fixture in.jsonl "$@" | jq -c .saw; exit "${PIPESTATUS[0]}"
$ bash "$ROOT/tests/golden/modules/catalog.sh" typescript
$ bash act a b c --commit-every 1 --sessions 2,-1 --initial-state '{"count": 10}' 2>/dev/null
[11,1]
[12,2]
[13,1]
$ bash act a --state-dir saved; cat saved/*/*.json | jq -c .state
lock/tally: boat 0
[1,1]
{"count":1}
$ echo '["lock/boats", {"id": 7}]' | flowsim preview --fixture - --state-from saved --output-state --dump-state
lock/tally: boat 7
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":7,"saw":[2,1]}
["connectorState",{"mergePatch":true,"updated":{"count":2,"gone":null}}]
{"row":{"value":{"count":2}},"shard":0,"state":"lock/tally","table":"state"}
["connectorState",{"updated":{"count":2}}]
$ echo 'DELETE FROM state;' >seed.sql; bash act a --seed-state seed.sql
flowsim: error[no-state]: lock/tally keeps no tables to seed
  hint: ingest the documents that build its state, or give `preview` --initial-state
[1]
$ flowsim test --source tests.yaml
ok    lock/tests/a
FAIL  lock/tests/b, at tests.yaml:5
      tests.yaml:5:7: error[state-survives-reset]: this test passes alone, but in Flow it would fail after lock/tests/a
              - verify: {collection: lock/tally, documents: [{id: 2, saw: [1, 1]}]}
                ^
        the documents of lock/tally are not as expected
        document 1, key [2]:
          /saw/0: expected 1, got 2
          /saw/1: expected 1, got 2
        hint: Flow keeps one instance for all tests: clear every field and global in `reset`
lock/tally: boat 2
1 passed, 1 failed
[1]
$ sed -i 's|// async|async|' tally.ts; flowsim test --source tests.yaml --coverage
ok    lock/tests/a
ok    lock/tests/b
coverage: 1 of 1 statements
2 passed, 0 failed
$ bash "$ROOT/tests/golden/modules/catalog.sh" python 'enable-runtime-v2: "true"'
$ bash act a b c d e f --shards 3 --commit-every 5 --sessions 1,-1
[3,5,[]]
[3,5,[]]
[3,5,[]]
[3,1,["0","1","2","3","4"]]
