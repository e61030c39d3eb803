# Modules and stream derivations are compared, and upgraded, as SQL is.
# needs: deno
$ bash $ROOT/tests/golden/modules/catalog.sh typescript
--- tally.ts
import { IDerivation } from "flow/lock/tally.ts";

export class Derivation extends IDerivation {
  count: number;
  constructor(open: any) { super(open); this.count = open.state.count ?? 0; }
  enter({ doc }: any) {
    console.error("boat", doc.id);
    return [{ id: doc.id, saw: ++this.count }];
  }
  startCommit() { return { state: { updated: { count: this.count } } }; }
}
--- f.jsonl
{"at": "2025-04-01T23:00:00Z"}
["lock/boats", {"id": 1}]
{"advance": "2h"}
["lock/boats", {"id": 2}]
$ cat >> flow.yaml <<END
>   lock/hourly:
>     key: [/hour]
>     schema: {type: object, required: [hour], properties: {hour: {type: string}}}
>     derive:
>       using: {stream: {query: "SELECT window_start AS hour, sum(saw) AS saw FROM tumble(tally, 1h) GROUP BY 1"}}
>       transforms: [{name: tally, source: lock/tally}]
> END
$ git init -q . && git add . && git -c user.name=t -c user.email=t@example.com commit -qm published
$ sed -i 's/count: this.count/total: this.count/; s/state.count/state.total/' tally.ts
$ flowsim diff --baseline git:HEAD --fixture f.jsonl --drain --upgrade-at 2025-04-02
lock/tally: boat 1
lock/tally: boat 2
lock/hourly: 0 added, 0 removed, 1 changed, 1 equal
  /saw changed under 1 key
  changed ["2025-04-02T01:00:00.000Z"]  /saw 2 -> 1
lock/tally: 0 added, 0 removed, 1 changed, 1 equal
  /saw changed under 1 key
  changed [2]  /saw 2 -> 1
$ flowsim preview --name lock/tally --fixture f.jsonl --stats 2>&1 > /dev/null | grep ' state '
lock/tally  state     1     11          1          11          +0         +132
lock/tally  state  2025-04-01        +0        +11
$ sed -i 's/sum(saw)/max(saw)/' flow.yaml
$ flowsim diff --baseline git:HEAD --fixture f.jsonl --upgrade-at 2025-04-02 2>&1 | grep -A 9 -o -e 'error.*' -e '  hint.*'
error[query-changed]: the saved state was not left by this query
  hint: rename the derivation, or leave out --upgrade-at to compare from the start
[1]
