# Whatever a Python module does wrong ends in a located error.
# needs: pydantic
--- tally.py
import os, sys
from lock.tally import Document, IDerivation

class Derivation(IDerivation):
    async def enter(self, read):
        act = read.doc.act
        if act == "raise":
            {}["missing"]
        if act == "exit":
            sys.exit(3)
        if act == "crash":
            os.abort()
        while act == "loop":
            pass
        for number in range(10**9 if act == "flood" else 0):
            yield Document(id=number, saw="x" * 1000)
        yield {"id": "seven"} if act == "model" else Document(id=read.doc.id, saw=0)
--- act
# Reads a boat for each act, in one transaction, and prints what the module saw.
acts=(); while [[ $1 && $1 != -* ]]; do acts+=("$1"); shift; done
{ echo '{"at": "2031-05-06T07:08:09Z"}'
  for at in "${!acts[@]}"; do echo "[\"lock/boats\", {\"id\": $at, \"act\": \"${acts[at]}\"}]"; done
} >in.jsonl
flowsim preview --fixture in.jsonl "$@" | jq -c .saw; exit "${PIPESTATUS[0]}"
$ bash "$ROOT/tests/golden/modules/catalog.sh" python
$ bash act fine raise fine
tally.py:8:13: error[module-failed]: KeyError: 'missing'
                {}["missing"]
                ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
[1]
$ bash act fine exit fine
tally.py:10:13: error[module-failed]: the module exited with status 3
                sys.exit(3)
                ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
[1]
$ bash act fine crash fine
flow.yaml:15:15: error[module-failed]: the module's process was ended by a signal
          using: {python: {module: tally.py}}
                  ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:3
[1]
$ bash act model 2>&1 | sed -n 1p
tally.py:5:15: error[module-failed]: ValidationError: 2 validation errors for Document
[1]
$ bash act flood --max-memory 2MiB
tally.py:5:15: error[memory-limit]: state, pending reads and open transactions outgrew the limit of 2MiB
        async def enter(self, read):
                  ^
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:2
  hint: keep less state, commit more often, or raise --max-memory
[1]
$ jq -nc 'range(3000) | {id: ., act: (if . == 2500 then "loop" else "fine" end), at: (1e9 + .)}' >many.jsonl
> flowsim preview --input lock/boats=many.jsonl --time-field /at --max-seconds 4 | wc -l
tally.py:13:9: error[module-timeout]: the module ran past the limit of 4 seconds
            while act == "loop":
            ^
  in lock/tally, transform enter, at 2001-09-09T02:28:20Z
  the document comes from many.jsonl:2501
  hint: look for a loop that never ends or a promise that never settles, or raise --max-seconds
2500
[1]
$ touch helpers.py; sed -i '1a import helpers' tally.py; bash act fine 2>&1 | sed -n 1p
tally.py:2:1: error[module-failed]: ModuleNotFoundError: No module named 'helpers'
[1]
$ echo 'class Derivation' >tally.py; bash act fine
tally.py:1:17: error[module-failed]: SyntaxError: expected ':'
    class Derivation
                    ^
  while the module loaded
  in lock/tally, transform enter, at 2031-05-06T07:08:09Z
  the document comes from in.jsonl:2
[1]
$ python3 -m venv --without-pip bare; FLOWSIM_PYTHON=bare/bin/python3 bash act fine
flow.yaml:15:15: error[unsupported-derivation]: lock/tally needs Python with pydantic 2: $WORK/bare/bin/python3 will not do, as it has no pydantic
          using: {python: {module: tally.py}}
                  ^
  hint: install Python 3.12 or later and `pip install pydantic`, and put `python3` on the PATH or name it in FLOWSIM_PYTHON
[1]
