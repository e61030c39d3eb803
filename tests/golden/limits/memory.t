# Large documents, and a machine with less memory than --max-memory allows.
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml
$ python3 -c 'print(3 * ("{\"id\": \"%s\"}\n" % (1500000 * "x")))' > large.jsonl
$ flowsim preview --input t/in=large.jsonl --max-memory 16MiB 2>&1 | grep -v '^    '
large.jsonl:1:1: error[memory-limit]: this value is over 1MiB, the largest that 16MiB of memory can work on
  hint: check that its brackets close, or raise --max-memory
[1]
$ flowsim preview --input t/in=large.jsonl --max-memory 24MiB --commit-every 1 --jobs 2 | jq '.id | length'
1500000
1500000
1500000
--- starved
# A sanitizer cannot run under a cap on address space, so there the flag has to stand in for it.
if grep -qa '__[at]san_init' "$(command -v flowsim)"; then set -- "$@" --max-memory 16MiB; else ulimit -v 250000; fi
flowsim "$@" 2>&1 | grep -o 'error\[[a-z-]*\]'
echo "status ${PIPESTATUS[0]}"
$ for jobs in 1 2; do bash starved preview --fixture - --jobs $jobs < <(yes "[\"t/in\", {\"id\": \"$(printf %020000d 0)\"}]"); done
error[memory-limit]
status 1
error[memory-limit]
status 1
$ bash starved query "SELECT length(zeroblob(400000000) || 'x')"
error[memory-limit]
status 1
