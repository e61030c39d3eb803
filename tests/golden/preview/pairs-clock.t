# Pairs have a line for each move of the clock, so that a delayed read downstream gives the same.
$ cp $ROOT/tests/golden/preview/oven.yaml .
--- flow.yaml
import: [oven.yaml]
collections:
  bake/shelf:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: cool
          source: bake/oven
          shuffle: {key: [/id]}
          readDelay: 30m
          lambda: SELECT $id, CURRENT_TIMESTAMP AS now;
--- f.jsonl
["bake/loaves", {"id": "rye"}]
{"advance": "2h 1.5s"}
["bake/loaves", {"id": "bun"}]
{"advance": "10m"}
--- pairs
flowsim preview --name bake/oven --output pairs "$@" 2> /dev/null
$ bash pairs --fixture f.jsonl --advance 25m | jq -c 'if type == "array" then .[1].id + " " + .[1].went else . end'
"rye in"
{"commit":true}
{"advance":"1h","commit":true}
"rye out"
{"commit":true}
{"advance":"1h1s500ms","commit":true}
"bun in"
{"commit":true}
{"advance":"10m","commit":true}
{"advance":"25m","commit":true}
$ bash pairs --fixture f.jsonl --start 2025-02-01 --drain | jq -c objects
{"at":"2025-02-01T00:00:00Z","commit":true}
{"commit":true}
{"at":"2025-02-01T01:00:00Z","commit":true}
{"commit":true}
{"at":"2025-02-01T02:00:01.500000Z","commit":true}
{"commit":true}
{"at":"2025-02-01T02:10:01.500000Z","commit":true}
{"at":"2025-02-01T03:00:01.500000Z","commit":true}
{"commit":true}
$ for more in '--advance 25m' '--start 2025-02-01 --until 2025-02-02'; do
>   flowsim preview --name bake/shelf --fixture f.jsonl $more > whole 2> /dev/null
>   bash pairs --fixture f.jsonl $more | flowsim preview --name bake/shelf --fixture - 2> /dev/null | cmp - whole && wc -l < whole
> done
3
4
$ bash pairs --fixture f.jsonl --start 2025-02-01 --stop-at f.jsonl:2 --state-dir saved > /dev/null
$ sed -n 3p f.jsonl | bash pairs --fixture - --state-from saved | jq -c objects
{"at":"2025-02-01T02:00:01.500000Z","commit":true}
{"commit":true}
$ bash pairs --fixture f.jsonl --start 2025-02-01 --reduced | jq -c objects
{"commit":true}
