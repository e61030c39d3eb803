# A Python module's time, sleeps, chance, printing and reach.
# needs: pydantic
--- tally.py
import asyncio, logging, random, secrets, socket, sys, time, uuid
from datetime import date, datetime, timedelta, timezone
from lock.tally import IDerivation

async def dates():
    east = timezone(timedelta(hours=2))
    return [datetime.now(), datetime.now(east), date.today(), int(time.time()), time.strftime("%Y")]
async def chance():
    return [random.randint(0, 999), uuid.uuid4(), secrets.token_hex(2), random.Random().randrange(99)]
async def seeded():
    random.seed(4)
    return random.random() == random.Random(4).random()
async def timers():
    order = []
    async def wake(name, seconds):
        await asyncio.sleep(seconds)
        order.append(name)
    await asyncio.gather(*(wake(at, wait) for at, wait in enumerate([60, 30, 60, 60, 60])))
    try:
        await asyncio.wait_for(asyncio.Event().wait(), 86400)
    except TimeoutError:
        await asyncio.to_thread(time.sleep, 1)
    return [order, datetime.now()]
async def stderr():
    print("calm", file=sys.stderr)
    logging.warning("so is this")
async def stdout():
    print("one\ntwo", end="")
async def network():
    socket.socket().bind(("127.0.0.1", 0))

class Derivation(IDerivation):
    async def enter(self, read):
        yield {"id": read.doc.id, "saw": await globals()[read.doc.act]()}
--- act
# Reads a boat for each act, in one transaction, and prints what the module saw.
acts=(); while [[ $1 && $1 != -* ]]; do acts+=("$1"); shift; done
{ echo '{"at": "2031-05-06T07:08:09Z"}'
  for at in "${!acts[@]}"; do echo "[\"lock/boats\", {\"id\": $at, \"act\": \"${acts[at]}\"}]"; done
} >in.jsonl
flowsim preview --fixture in.jsonl "$@" | jq -c .saw; exit "${PIPESTATUS[0]}"
$ bash "$ROOT/tests/golden/modules/catalog.sh" python
$ TZ=Asia/Kathmandu bash act dates seeded timers stderr
lock/tally: calm
lock/tally: WARNING:root:so is this
["2031-05-06T07:08:09","2031-05-06T09:08:09+02:00","2031-05-06",1935817689,"2031"]
true
[[1,0,2,3,4],"2031-05-07T07:09:10"]
null
$ bash act stdout stdout
lock/tally: one
tally.py:28:5: warning[print-breaks-flow]: lock/tally prints to standard output, which in Flow carries its documents
        print("one\ntwo", end="")
        ^
  hint: pass file=sys.stderr, or use `logging`
lock/tally: twoone
lock/tally: two
null
null
$ bash act network
tally.py:30:5: error[module-failed]: PermissionError: a module reaches the network only under --allow-net
        socket.socket().bind(("127.0.0.1", 0))
        ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:2
[1]
$ bash act chance chance chance | tee plain; bash act chance chance chance --commit-every 1 --sessions 1,1,-1 | cmp - plain
[606,"7bbf070d-85a6-463d-9a61-9bfd75c537fa","280d",36]
[510,"f626d0f7-8d24-4132-afdc-b68e43930a7a","cea3",45]
[878,"db11303c-d04c-4212-8b3a-182633dcd0f3","4ef7",57]
