# A module is warned of a missing shuffle key only if it has somewhere to keep state.
# needs: deno
--- tally.ts
import { IDerivation, SourceEnter } from "flow/lock/tally.ts";
export class Derivation extends IDerivation {
  enter({ doc }: { doc: SourceEnter }) {
    return [{ id: doc.id, saw: 0 }];
  }
}
--- boats.jsonl
{"id": 1}
$ bash "$ROOT/tests/golden/modules/catalog.sh" typescript && sed -i 's|shuffle: {key: \[/id|shuffle: {key: [/act|' flow.yaml
$ flowsim preview --input lock/boats=boats.jsonl > /dev/null
$ echo 'let count = 0;' >> tally.ts && sed -i 's/saw: 0/saw: ++count/' tally.ts
$ flowsim preview --input lock/boats=boats.jsonl 2>&1 | grep warning
flow.yaml:18:54: warning[shuffle-key-missing]: enter keeps state, and read 1 document without the shuffle key /act
