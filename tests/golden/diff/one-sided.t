# Input that only one version reads still moves the other's clock. What cannot run is not passed.
$ cp $ROOT/tests/golden/preview/oven.yaml .
--- flow.yaml
import: [oven.yaml]
collections:
  bake/bells:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: ring, source: bake/door, shuffle: {key: [/id]}, lambda: "SELECT $id;"}]
--- f.jsonl
["bake/loaves", {"id": "rye", "at": "2025-02-01T05:00:00Z"}]
["bake/door", {"id": "front", "at": "2025-02-01T07:00:00Z"}]
$ flowsim diff --baseline oven.yaml --fixture f.jsonl --time-field /at
bake/bells (only the catalog derives it): 1 added, 0 removed, 0 changed, 0 equal
  added   ["front"]  {"id":"front"}
bake/oven: 0 added, 0 removed, 0 changed, 1 equal
$ flowsim diff --baseline oven.yaml --fixture f.jsonl --time-field /at --name bake/oven --exit-code
bake/oven: 0 added, 0 removed, 0 changed, 1 equal
flowsim: note[pending-reads]: 1 delayed read still pending; the next is due at 2025-02-01T06:00:00Z
  hint: run them with --advance, --until or --drain
f.jsonl:2:1: note[unread-collection]: dropped 1 document of bake/door, which nothing in this run reads
$ echo '["bake/window", {}]' | flowsim diff --baseline oven.yaml --fixture -
<stdin>:1:1: error[unknown-collection]: the catalog neither defines nor reads bake/window
    ["bake/window", {}]
    ^
  with both the baseline and the catalog
  hint: drop such documents with --ignore-unknown
[1]
$ sed 's/{sqlite: {}}/{connector: {image: bells, config: {}}}/; s/, lambda: "[^"]*"//' flow.yaml > connector.yaml
$ flowsim diff --source connector.yaml --baseline flow.yaml --fixture f.jsonl --drain --exit-code
bake/oven: 0 added, 0 removed, 0 changed, 1 equal
bake/bells: not compared, since it cannot run
connector.yaml:7:15: note[unsupported-derivation]: bake/bells is a connector derivation, which flowsim cannot run
          using: {connector: {image: bells, config: {}}}
                  ^
  hint: only input that names it stands in for its output
[1]
$ flowsim diff --source connector.yaml --baseline connector.yaml --fixture f.jsonl --drain --exit-code 2> /dev/null
bake/oven: 0 added, 0 removed, 0 changed, 1 equal
bake/bells: not compared, since it cannot run
$ flowsim diff --source connector.yaml --baseline flow.yaml --fixture f.jsonl --name bake/bells
connector.yaml:7:15: error[unsupported-derivation]: bake/bells is a connector derivation, which flowsim cannot run
          using: {connector: {image: bells, config: {}}}
                  ^
  hint: run it with flowctl
[1]
