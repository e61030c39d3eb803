# Output, and which error is reported, do not depend on --jobs, however far input is read ahead.
--- flow.yaml
import: [window/flow.yaml]
collections:
  post/firsts:
    key: [/parcel]
    schema: {type: object, properties: {parcel: {type: string}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE seen (parcel TEXT PRIMARY KEY);"]}}
      transforms:
        - {name: once, source: post/parcels, shuffle: any, lambda: "INSERT INTO seen VALUES ($parcel);"}
$ cp -r "$ROOT/specs/window" .
$ jq -nc 'range(6000) | {parcel: "p\(.)", depot: "d\(. % 7)", kilos: 1, at: (1e9 + . * 600)}' > good
$ sed '5000s/"kilos":1/"kilos":0/' good > invalid
$ sed '4990s/p4989/p1/' invalid > repeated
$ for input in good invalid repeated; do
>   for jobs in 1 2; do
>     flowsim preview --all --input post/parcels=$input --time-field /at --jobs $jobs > $jobs.out 2>&1
>   done
>   cmp 1.out 2.out && grep -c '^\[' 2.out && grep -o '[a-z]*\[[a-z-]*\]' 2.out
> done
6000
note[pending-reads]
4998
error[schema-violation]
4990
error[sql-error]
$ for jobs in 1 3; do
>   flowsim preview --all --input post/parcels=good --time-field /at --shards 3 --jobs $jobs \
>     --state-dir state$jobs > $jobs.out 2>&1
> done; cmp 1.out 3.out && diff -r state1 state3 && grep -c '^\[' 3.out
6000
$ sed '100s/^/\n/; 200s/$/ {"parcel":"q","depot":"d0","kilos":1,"at":1000119400}/' good > uneven
$ sed -i '3000s/p2998/p1/' uneven
$ for jobs in 1 2; do
>   flowsim preview --name post/firsts --input post/parcels=uneven --jobs $jobs 2> $jobs.err
> done; cmp 1.err 2.err && grep 'comes from' 2.err
  the document comes from uneven:3000
$ for flag in --jobs=2 --stats; do
>   flowsim preview --name post/depot-load --input post/parcels=good --time-field /at --shards 2 \
>     --explain p5900 $flag > story$flag 2> /dev/null
> done; cmp story--jobs=2 story--stats && grep -c 'good:5901' story--stats
1
$ for n in $(seq 100 139); do
>   echo "  many/t$n: [{ingest: {collection: post/parcels, documents: [{parcel: p, depot: d, kilos: $n}]}},"
>   echo "    {verify: {collection: post/depot-load, documents: [{kilos_24h: $((n - n % 2))}]}}]"
> done | cat <(echo tests:) - > flow.sim.yaml
$ for jobs in 1 4; do flowsim test many/ --jobs $jobs > $jobs.out; done; cmp 1.out 4.out && tail -n 1 4.out
20 passed, 20 failed
