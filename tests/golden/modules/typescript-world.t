# A TypeScript module's time, timers, chance, console and reach.
# needs: deno
--- tally.ts
import { IDerivation } from "flow/lock/tally.ts";

const sleep = (wait: number) => new Promise((wake) => setTimeout(wake, wait));
class Birthday extends Date {}
const acts: Record<string, (read: any) => unknown> = {
  date: () => [new Date(), Date.now(), Date(), new Birthday().getFullYear(), new Date(0) instanceof Date],
  intl: () => [new Intl.DateTimeFormat("en-GB").format(), Temporal.Now.plainDateISO()],
  chance: () => [Math.random(), crypto.randomUUID(), ...crypto.getRandomValues(new Uint16Array(1))],
  read: (read) => [read.shuffle, typeof read.uuid.clock, read.transform],
  timers: async () => {
    const order: string[] = [];
    const ticker = setInterval(() => order.push("tick"), 40_000);
    clearTimeout(setTimeout(() => order.push("never"), 5));
    await Promise.all([60, 30, 60].map((wait, at) => sleep(wait * 1000).then(() => order.push(`${at}`))));
    clearInterval(ticker);
    return [order, new Date()];
  },
  digest: () => Promise.race([crypto.subtle.digest("SHA-1", new Uint8Array()).then(() => "work"), sleep(1)]),
  console: () => (console.info("%s and", "one", { two: [2] }), console.table([1]), console.error("\x1b[2J"), 0),
  file: () => Deno.readTextFileSync("flow.yaml"),
};

export class Derivation extends IDerivation {
  pending: Promise<unknown>[] = [];
  enter(read: any) {
    const saw = acts[read.doc.act](read);
    this.pending.push(Promise.resolve(saw).then((saw) => ({ id: read.doc.id, saw })));
    return [];
  }
  flush() { return Promise.all(this.pending.splice(0)); }
}
--- act
# Reads a boat for each act, in one transaction, and prints what the module saw.
acts=(); while [[ $1 && $1 != -* ]]; do acts+=("$1"); shift; done
{ echo '{"at": "2031-05-06T07:08:09Z"}'
  for at in "${!acts[@]}"; do echo "[\"lock/boats\", {\"id\": $at, \"act\": \"${acts[at]}\"}]"; done
} >in.jsonl
flowsim preview --fixture in.jsonl "$@" | jq -c .saw; exit "${PIPESTATUS[0]}"
$ bash "$ROOT/tests/golden/modules/catalog.sh" typescript
$ TZ=Asia/Kathmandu bash act date intl read timers
["2031-05-06T07:08:09.000Z",1935817689000,"Tue May 06 2031 07:08:09 GMT+0000 (Coordinated Universal Time)",2031,true]
["06/05/2031","2031-05-06"]
[{"hash":2542803884,"key":[2]},"string",null]
[["1","tick","0","2"],"2031-05-06T07:09:09.000Z"]
$ bash act digest console
lock/tally: one and { two: [ 2 ] }
lock/tally: ┌─────────┬────────┐
lock/tally: │ (index) │ Values │
lock/tally: ├─────────┼────────┤
lock/tally: │ 0       │ 1      │
lock/tally: └─────────┴────────┘
lock/tally: \u001b[2J
"work"
0
$ bash act file --allow-net
tally.ts:20:20: error[module-failed]: NotCapable: Requires read access to "flow.yaml"
      file: () => Deno.readTextFileSync("flow.yaml"),
                       ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:2
  hint: in Flow, a module has no files, environment or subprocesses
[1]
$ bash act chance chance chance | tee plain; bash act chance chance chance --commit-every 1 --sessions 1,1,-1 | cmp - plain
[0.134277998233431,"3d26a685-0d07-4f7b-ba37-c575fd9b619a",43304]
[0.28200053864774344,"32f1248d-f7d0-46f6-ba0a-93438eb6dc2f",9678]
[0.6121276635324209,"12424cd0-3c30-41db-b3d0-dc3326183acb",20814]
$ bash act chance --seed 1
[0.14428695249318368,"65e79d67-b3f0-46a5-8d98-04c7eb7ed1ff",55038]
