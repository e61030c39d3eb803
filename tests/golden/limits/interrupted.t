# Ctrl-C, a closed pipe and a full disk end a run without a fuss, and what was saved stays as it was.
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml
--- cut.py
import signal, subprocess, sys

how, *arguments = sys.argv[1:]
source = subprocess.Popen(["seq", "-f", '{"id": "%.0f", "at": 0}', "inf"], stdout=subprocess.PIPE)
run = subprocess.Popen(["flowsim", *arguments], stdin=source.stdout, stdout=subprocess.PIPE,
                       stderr=subprocess.PIPE,
                       preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
run.stdout.read(1)
run.send_signal(signal.SIGINT) if how == "interrupt" else run.stdout.close()
print(signal.Signals(-run.wait()).name, "and on stderr:", run.stderr.read())
source.kill()
$ python3 cut.py interrupt preview --input t/in=- --state-dir s
SIGINT and on stderr: b''
$ echo '{"id": "a"}' | flowsim preview --input t/in=- --state-dir s >/dev/null; cp -r s before
$ python3 cut.py interrupt preview --input t/in=- --state-dir s; diff -r before s
SIGINT and on stderr: b''
$ python3 cut.py close preview --input t/in=- --state-dir s; diff -r before s
SIGPIPE and on stderr: b''
--- w.yaml
name: count
tasks:
  - name: numbers
    sql: WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT :rows) SELECT n FROM c
    publish: {table: numbers, mode: append}
$ flowsim workload run w.yaml --store db --param rows=1 >/dev/null
$ python3 cut.py interrupt workload run w.yaml --store db --param rows=20000
SIGINT and on stderr: b''
$ python3 cut.py close workload run w.yaml --store db --param rows=20000
SIGPIPE and on stderr: b''
$ flowsim workload run w.yaml --store db --param rows=1 >/dev/full
flowsim: error[write-failed]: cannot write standard output: no space left on device
[1]
$ (ulimit -f 100; flowsim workload run w.yaml --store db --param rows=20000 >/dev/null)
flowsim: error[store-failed]: cannot use the store db: disk I/O error
  recorded as run 2
  hint: check the disk, and its free space
[1]
$ sqlite3 db 'SELECT count(*) FROM numbers'; flowsim workload runs --store db | jq -r .status
1
succeeded
failed
$ flowsim init p >/dev/null 2>&1; cd p
$ for command in test bundle --help 'validate --format json' 'preview --fixture fixture.jsonl --drain' \
>   'query SELECT(1)' 'completions zsh' 'workload runs --store ../db'; do
>   flowsim $command 2>&1 >/dev/full | grep error; echo "status ${PIPESTATUS[0]}"
> done | sort | uniq -c
      8 flowsim: error[write-failed]: cannot write standard output: no space left on device
      8 status 1
