# A module that is busy, and the process that it started, end when flowsim is killed.
# needs: pydantic
--- tally.py
import os, subprocess
from lock.tally import IDerivation

class Derivation(IDerivation):
    async def enter(self, read):
        child = subprocess.Popen(["sleep", "600"])
        with open("draft", "w") as ids:
            ids.write(f"{os.getpid()} {child.pid}")
        os.rename("draft", "ids")
        while True:
            pass
        yield
--- in.jsonl
["lock/boats", {"id": 1}]
--- running
for id in $(cat ids); do ps -o stat= -p "$id"; done | grep -vc Z
$ bash "$ROOT/tests/golden/modules/catalog.sh" python
$ flowsim preview --fixture in.jsonl --max-seconds 100 & disown; until [[ -e ids ]]; do sleep 0.05; done; bash running
> kill -KILL $!
> for _ in {1..200}; do [[ $(bash running) == 0 ]] && break; sleep 0.05; done; bash running || true
2
0
