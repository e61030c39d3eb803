# Kills at random moments of a first and a later save, and a disk with no room.
$ cp "$ROOT"/tests/golden/state/lending/* .
--- saw.jsonl
["yard/loans", {"tool": "saw", "member": "m1"}]
--- axe.jsonl
["yard/loans", {"tool": "axe", "member": "m1"}]
--- kill.py
import os, random, shutil, subprocess, time

PREVIEW = ["flowsim", "preview", "--shards", "8"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

def rows():
    """Also proves that a run can save over whatever the kill left."""
    dump = subprocess.run(PREVIEW + ["--state-dir", "k", "--dump-state"], capture_output=True)
    assert dump.returncode == 0, dump.stderr
    assert len(os.listdir("k")) == 2, os.listdir("k")
    return dump.stdout.count(b"\n")

random.seed(1)
for old_rows in (0, 1):
    interrupted = 0
    for attempt in range(300):
        shutil.rmtree("k", ignore_errors=True)
        if old_rows:
            subprocess.run(PREVIEW + ["--state-dir", "k", "--fixture", "saw.jsonl"], check=True, **QUIET)
        run = subprocess.Popen(PREVIEW + ["--state-dir", "k", "--fixture", "axe.jsonl"], **QUIET)
        while run.poll() is None and not os.path.exists("k/state.json.new"):
            pass
        time.sleep(0.1 * random.random() ** 5)
        run.kill()
        run.wait()
        switched = not os.path.exists("k/state.json.new")
        interrupted += not switched
        assert rows() == old_rows + switched
        if interrupted >= 3 and attempt >= 7:
            print("whole after every kill")
            break
$ python3 kill.py
whole after every kill
whole after every kill
$ (ulimit -f 20; flowsim preview --fixture saw.jsonl --drain --state-dir s); test ! -e s
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"others":0,"tool":"saw"}
flowsim: error[write-failed]: cannot write s/generation-1/1-yard-held-shard0.sqlite: file too large
  nothing was saved in s
$ flowsim preview --fixture saw.jsonl --state-dir s >/dev/null 2>&1; cp -r s before
$ (ulimit -f 20; flowsim preview --fixture axe.jsonl --drain --state-dir s); echo "status $?"; diff -r before s
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"others":1,"tool":"axe"}
flowsim: error[write-failed]: cannot write s/generation-2/1-yard-held-shard0.sqlite: file too large
  nothing was saved in s
status 1
