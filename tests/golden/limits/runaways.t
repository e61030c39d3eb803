# Input without end meets its limit, under a cap on time and memory.
--- refused
# Sanitizers need more address space than any cap allows, and they run slowly.
if grep -qa '__[at]san_init' "$(command -v flowsim)"; then ulimit -t 300; else ulimit -t 30 -v 700000; fi
flowsim "$@" 2>&1 | grep -o 'error\[.*\|--max-[a-z]*' | uniq
echo "status ${PIPESTATUS[0]}"
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml
$ bash refused preview --input t/in=- < <({ printf '{"id": "'; tr '\0' x </dev/zero; })
error[document-limit]: this value is over the limit of 64MiB
--max-document
status 1
$ bash refused preview --fixture /dev/zero --max-document 1MiB
error[document-limit]: this value is over the limit of 1MiB
--max-document
status 1
$ bash refused validate --source /dev/zero
error[file-too-large]: this file is over the limit of 16MiB
status 1
$ bash refused query --file /dev/zero
error[file-too-large]: this file is over the limit of 16MiB
status 1
$ bash refused workload run /dev/zero
error[file-too-large]: this file is over the limit of 16MiB
status 1
$ head -c 8000000 /dev/zero | tr '\0' [ > deep.yaml; bash refused validate --source deep.yaml
error[nesting-limit]: this value nests deeper than the limit of 128
status 1
$ seq 1000000 | sed 's/.*/-/' | tr '\n' ' ' > deep.yaml; bash refused validate --source deep.yaml
error[nesting-limit]: this value nests deeper than the limit of 128
status 1
$ { echo '- &a0 x'; for i in {1..60}; do echo "- &a$i [*a$((i-1)), *a$((i-1))]"; done; } > bomb.yaml
$ bash refused validate --source bomb.yaml
error[node-limit]: with its aliases expanded, this file is over the limit of 2000000 nodes
status 1
--- loop.yaml
collections:
  t/loop:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: start, source: t/in, shuffle: any, lambda: SELECT 0 AS id;}
        - {name: again, source: t/loop, shuffle: any, lambda: SELECT $id + 1 AS id;}
$ echo '["t/in", {}]' | bash refused preview --source loop.yaml --fixture -
error[depth-limit]: this document is over the limit of 10000 hops from an input
--max-depth
status 1
--- count.sql
WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT max(n) FROM c;
$ bash refused preview --fixture /dev/null --seed-state count.sql --max-steps 1000000
error[step-limit]: this SQL ran past the limit of 1000000 steps
--max-steps
status 1
$ bash refused query --file count.sql --max-steps 10000
error[step-limit]: this SQL ran past the limit of 1000000 steps
--max-steps
status 1
$ bash refused preview --fixture - --max-memory 4MiB < <(yes '["t/in", {"id": "a"}]')
error[memory-limit]: state, pending reads and open transactions outgrew the limit of 4MiB
--max-memory
status 1
$ bash refused query 'SELECT count() FROM s' --input s=- --max-memory 4MiB < <(yes '{"id": "a"}')
error[memory-limit]: state, pending reads and open transactions outgrew the limit of 4MiB
--max-memory
status 1
$ bash refused query "$(sed 's/max(n)/n/' count.sql)" --output table --max-memory 4MiB
error[memory-limit]: state, pending reads and open transactions outgrew the limit of 4MiB
--max-memory
status 1
$ bash refused query --advance 10h --max-memory 4MiB \
>   'CREATE RANDOM STREAM r (n int DEFAULT rand()); SELECT count(DISTINCT n) FROM tumble(r, 1d) GROUP BY window_end' |
>   sed 's/--advance: //' # The stream may meet the limit first, or the query may.
error[memory-limit]: state, pending reads and open transactions outgrew the limit of 4MiB
--max-memory
status 1
