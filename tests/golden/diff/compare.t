# diff compares every derived collection of two versions, fully reduced.
--- trips.jsonl
["tram/trips", {"trip": 10, "rider": "ada", "stops": 9}]
["tram/trips", {"trip": 2, "rider": "bo", "stops": 1}]
{"commit": true}
["tram/trips", {"trip": 3, "rider": "ada", "stops": 3}]
["tram/trips", {"trip": 4, "rider": "cy", "stops": 20}]
--- change
sed -E "$1" old.yaml > flow.yaml && shift && flowsim diff --baseline old.yaml --fixture trips.jsonl "$@"
$ cp $ROOT/tests/golden/diff/fares.yaml old.yaml
$ capped="s/> 1;/< 20;/; s/(.stops \* 0.3)/min(\1, 2)/; s/'zone', 1/'zone', 1 + \$stops \/ 9/"
> bash change "$capped" && bash change "$capped" --output jsonl --exit-code --name tram/fares
tram/fares: 1 added, 1 removed, 1 changed, 1 equal
  /fare changed under 1 key
  /route/zone changed under 1 key
  added   [2]  {"fare":0.3,"rider":"bo","route":{"zone":1},"trip":2}
  removed [4]  {"fare":6.0,"rider":"cy","route":{"zone":1},"trip":4}
  changed [10]  /fare 2.6999999999999997 -> 2, /route/zone 1 -> 2
tram/spent: 1 added, 1 removed, 1 changed, 0 equal
  /total changed under 1 key
  added   ["bo"]  {"rider":"bo","total":0.3}
  removed ["cy"]  {"rider":"cy","total":6.0}
  changed ["ada"]  /total 3.5999999999999996 -> 2.9
{"change":"added","collection":"tram/fares","key":[2],"before":null,"after":{"fare":0.3,"rider":"bo","route":{"zone":1},"trip":2}}
{"change":"removed","collection":"tram/fares","key":[4],"before":{"fare":6.0,"rider":"cy","route":{"zone":1},"trip":4},"after":null}
{"change":"changed","collection":"tram/fares","key":[10],"before":{"fare":2.6999999999999997,"rider":"ada","route":{"zone":1},"trip":10},"after":{"fare":2,"rider":"ada","route":{"zone":2},"trip":10}}
[1]
$ bash change 's/\* 0.3/* 0.1 * 3/' --exit-code
tram/fares: 0 added, 0 removed, 0 changed, 3 equal
tram/spent: 0 added, 0 removed, 0 changed, 2 equal
$ bash change 's/SELECT .trip,/SELECT iif($trip = 3, 3.0, $trip) AS trip,/' --name tram/fares
tram/fares: 0 added, 0 removed, 0 changed, 3 equal
$ jq -nc 'range(5) | ["tram/trips", {trip: (20 + .), rider: "di", stops: 2}]' |
>   bash change 's/AS route/AS line/' --name tram/fares --fixture - --jobs 1
tram/fares: 0 added, 0 removed, 8 changed, 0 equal
  /line changed under 8 keys
  /route changed under 8 keys
  changed [3]  /route {"zone":1} -> absent, /line absent -> {"zone":1}
  changed [4]  /route {"zone":1} -> absent, /line absent -> {"zone":1}
  changed [10]  /route {"zone":1} -> absent, /line absent -> {"zone":1}
These are examples: --output jsonl lists every key.
$ bash change 's,tram/spent,tram/paid,'
tram/fares: 0 added, 0 removed, 0 changed, 3 equal
tram/paid (only the catalog derives it): 2 added, 0 removed, 0 changed, 0 equal
  added   ["ada"]  {"rider":"ada","total":3.5999999999999996}
  added   ["cy"]  {"rider":"cy","total":6.0}
tram/spent (only the baseline derives it): 0 added, 2 removed, 0 changed, 0 equal
  removed ["ada"]  {"rider":"ada","total":3.5999999999999996}
  removed ["cy"]  {"rider":"cy","total":6.0}
$ bash change 's,^(  *)transforms:,\1shards: {disable: true}\n&,' --name tram/spent
tram/spent: 0 added, 2 removed, 0 changed, 0 equal
  removed ["ada"]  {"rider":"ada","total":3.5999999999999996}
  removed ["cy"]  {"rider":"cy","total":6.0}
flow.yaml:31:15: note[disabled-derivation]: tram/spent is disabled
          using: {sqlite: {}}
                  ^
  hint: only input that names it stands in for its output
$ bash change 's,key: \[/rider\]$,key: [/rider\, /total],; s/total: \{type: number.*/total: {type: integer}}/; s/\[rider\]/[rider, total]/'
tram/fares: 0 added, 0 removed, 0 changed, 3 equal
flow.yaml:23:10: error[key-changed]: the key of tram/spent was [/rider], and is now [/rider, /total], so its documents cannot be paired
        key: [/rider, /total]
             ^
  hint: restore the key, or choose another derivation with --name
[1]
$ bash change 's/.stops \* 0.3/iif($stops = 20, $rider, 1)/'
flow.yaml:21:19: error[schema-violation]: /fare is "cy", but must be a number
              lambda: SELECT $trip, $rider, iif($stops = 20, $rider, 1) AS fare, json_object('zone', 1) AS route WHERE $stops > 1;
                      ^
  schema: flow.yaml:14
  in statement 1 of the lambda
  in tram/fares, transform price, at 1970-01-01T00:00:00Z
  the document comes from trips.jsonl:5
  with the catalog
  hint: change the value, or the schema if the value is right
[1]
$ flowsim diff --source old.yaml --baseline flow.yaml --fixture trips.jsonl 2>&1 | grep -e 'error\[' -e '  with'
flow.yaml:21:19: error[schema-violation]: /fare is "cy", but must be a number
  with the baseline
[1]
$ echo '["tram/trips", {"trip": 1}]' | bash change '' --fixture - 2>&1 | grep -e 'error\[' -e '  with'
<stdin>:1:1: error[schema-violation]: the document lacks the required properties `rider`, `stops`
  with both the baseline and the catalog
[1]
$ bash change '' --name tram/fare
flowsim: error[no-derivation]: the catalog has no derivation tram/fare
  hint: did you mean `tram/fares`?
[1]
$ flowsim diff --baseline nowhere --fixture trips.jsonl
flowsim: error[bad-baseline]: cannot compare with the baseline nowhere
  cannot read nowhere: no such file or directory
  hint: check the path; for a branch, a tag or a commit, write git:nowhere
[1]
$ flowsim diff --baseline old.yaml
flowsim: error[usage]: there is no input to replay
  hint: pass --fixture FILE, or --input NAME=FILE
[2]
$ flowsim diff --fixture trips.jsonl
flowsim: error[usage]: --baseline is required
  hint: see `flowsim diff --help`
[2]
$ mkfifo open && exec 3<> open && bash change '' --fixture open --timeout 50ms --name tram/spent
tram/spent: 0 added, 0 removed, 0 changed, 2 equal
flowsim: note[input-timeout]: no input came within --timeout
$ git init -q . && git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m empty
$ flowsim diff --baseline git:HEAD --fixture trips.jsonl --name tram/spent
tram/spent (only the catalog derives it): 2 added, 0 removed, 0 changed, 0 equal
  added   ["ada"]  {"rider":"ada","total":3.5999999999999996}
  added   ["cy"]  {"rider":"cy","total":6.0}
flowsim: note[baseline-new]: flow.yaml is new since HEAD, so every key is added
$ git add . && git -c user.name=t -c user.email=t@example.com commit -qm published && sed -i 's/0.3/0.5/' flow.yaml
$ flowsim diff --baseline git:HEAD --fixture trips.jsonl --name tram/spent --stop-at trips.jsonl:1
tram/spent: 0 added, 0 removed, 1 changed, 0 equal
  /total changed under 1 key
  changed ["ada"]  /total 2.6999999999999997 -> 4.5
