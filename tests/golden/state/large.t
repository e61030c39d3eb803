# Saving, resuming and restarting hold no second copy of the state, nor of the pending reads.
--- flow.yaml
collections:
  t/out:
    key: [/id]
    schema: {type: object, required: [id], reduce: {strategy: merge}, properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE t (b BLOB);"]}}
      transforms:
        - {name: keep, source: t/in, shuffle: any, lambda: "INSERT INTO t VALUES (zeroblob(1000000));"}
        - {name: later, source: t/in, shuffle: any, readDelay: 1h, lambda: "SELECT 0 AS id, count(*) AS kept, length($pad) AS pad FROM t;"}
--- within.py
"""Runs flowsim, and fails if it took more than so many MiB beyond what an empty run takes."""
import resource, shutil, subprocess, sys

def peak(*arguments):
    subprocess.run(["flowsim", "preview", *arguments], check=True, stderr=subprocess.DEVNULL)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024

empty = peak("--fixture", "/dev/null")
used = peak(*sys.argv[2:]) - empty
# A sanitizer keeps memory of its own.
is_sanitized = b"san_init" in open(shutil.which("flowsim"), "rb").read()
assert used <= int(sys.argv[1]) or is_sanitized, used
$ python3 -c 'print(40 * ("{\"pad\": \"%s\"}\n" % (500000 * "x")))' > in.jsonl
$ python3 within.py 100 --input t/in=in.jsonl --commit-every 1 --state-dir s --max-memory 80MiB
$ python3 within.py 100 --state-dir s --max-memory 80MiB
$ python3 within.py 100 --input t/in=in.jsonl --commit-every 1 --sessions 39,1 --max-memory 80MiB
$ flowsim preview --state-from s --drain --reduced
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":0,"kept":40,"pad":500000}
flowsim: note[reduced-this-run]: --reduced covers this run alone, and not the runs saved in s
  hint: for whole totals, replay all the input in one run
$ flowsim preview --state-from s --max-memory 32MiB
flowsim: error[memory-limit]: state, pending reads and open transactions outgrew the limit of 32MiB
  resuming t/out from s
  hint: keep less state, commit more often, or raise --max-memory
[1]
