# What --report puts in its file. tests/browser has what the page then does with it.
--- flow.yaml
collections:
  pool/entries:
    key: [/id]
    schema: &entry
      type: object
      required: [id, lane]
      properties: {id: {type: integer}, lane: {type: string}}
  pool/busy:
    key: [/id]
    schema: *entry
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE swimming (id INTEGER PRIMARY KEY, lane TEXT);"]}}
      transforms:
        - name: enter
          source: pool/entries
          shuffle: {key: [/lane]}
          lambda: |
            INSERT INTO swimming VALUES ($id, $lane);
            SELECT $id, $lane;
        - {name: leave, source: pool/entries, shuffle: {key: [/lane]}, readDelay: 1h, lambda: "DELETE FROM swimming WHERE id = $id;"}
tests:
  pool/tests/a-right:
    - ingest: {collection: pool/entries, documents: [{id: 1, lane: fast}]}
    - verify: {collection: pool/busy, documents: [{id: 1, lane: fast}]}
  pool/tests/b-wrong:
    - ingest: {collection: pool/entries, documents: [{id: 1, lane: fast}]}
    - verify: {collection: pool/busy, documents: [{id: 1, lane: slow}]}
    - verify: {collection: pool/entries, documents: [{id: 1}]}
--- in.jsonl
["pool/entries", {"id": 1, "lane": "fast", "note": "</script>"}]
{"advance": "40m"}
["pool/entries", {"id": 2, "lane": "fast"}]
{"advance": "30m"}
--- data
# Runs a jq filter on the data of run.html.
sed -n 's|.*<script type="application/json" id="data">\(.*\)</script>|\1|p' run.html | jq -cS "$1"
$ flowsim preview --fixture in.jsonl --report run.html --output table
id  lane
--  ----
 1  fast
 2  fast
flowsim: note[pending-reads]: 1 delayed read still pending; the next is due at 1970-01-01T01:40:00Z
  hint: run them with --advance, --until or --drain
$ sh data '.run | .collections[], .transforms[], .times, .pendingReads, .documents[], .reads[], .statements[]'
{"documents":2,"name":"pool/entries"}
{"documents":2,"isShown":true,"name":"pool/busy","stateRows":[1,2,1,1]}
{"delay":0,"name":"enter","pending":0,"reads":2,"source":0,"target":1}
{"delay":3600000000,"name":"leave","pending":1,"reads":1,"source":0,"target":1}
[0,2400000000,3600000000,4200000000]
[1,2,1,1]
{"at":0,"collection":0,"json":"{\"id\":1,\"lane\":\"fast\",\"note\":\"</script>\"}","key":"[1]","origin":"in.jsonl:1"}
{"at":0,"causes":[{"read":0,"statement":0}],"collection":1,"json":"{\"id\":1,\"lane\":\"fast\"}","key":"[1]","origin":"in.jsonl:1"}
{"at":2400000000,"collection":0,"json":"{\"id\":2,\"lane\":\"fast\"}","key":"[2]","origin":"in.jsonl:3"}
{"at":2400000000,"causes":[{"read":2,"statement":0}],"collection":1,"json":"{\"id\":2,\"lane\":\"fast\"}","key":"[2]","origin":"in.jsonl:3"}
{"at":0,"document":0,"outcome":{"changes":[{"after":"{\"id\":1,\"lane\":\"fast\"}","table":"swimming"}],"emitted":1,"shuffleKey":"[\"fast\"]"},"transform":0}
{"at":3600000000,"document":0,"outcome":{"changes":[{"before":"{\"id\":1,\"lane\":\"fast\"}","table":"swimming"}],"emitted":0,"previous":2,"shuffleKey":"[\"fast\"]"},"transform":1}
{"at":2400000000,"document":2,"outcome":{"changes":[{"after":"{\"id\":2,\"lane\":\"fast\"}","table":"swimming"}],"emitted":1,"previous":0,"shuffleKey":"[\"fast\"]"},"transform":0}
{"at":6000000000,"document":2,"transform":1}
{"text":"SELECT $id, $lane;","where":"flow.yaml:19"}
$ grep -c '</script>' run.html
2
$ cp run.html first.html; flowsim preview --fixture in.jsonl --report run.html --jobs 1 &>/dev/null; cmp run.html first.html
$ flowsim preview --fixture in.jsonl --state-dir saved &>/dev/null
$ flowsim preview --state-from saved --drain --report run.html
$ sh data '.run | .times, .collections[1].stateRows, .documents[].origin, .reads[].outcome.changes'
[4200000000,6000000000]
[1,0]
"in.jsonl:3"
[{"before":"{\"id\":2,\"lane\":\"fast\"}","table":"swimming"}]
$ sed 1p in.jsonl | flowsim preview --fixture - --report run.html &>/dev/null
[1]
$ sh data '.summary, (.diagnostics[].text | contains("UNIQUE")), .run.reads[-2].outcome.isUncommitted'
"failed"
true
true
$ flowsim preview --source nowhere.yaml --fixture in.jsonl --report run.html 2>/dev/null
[1]
$ sh data '.title, .summary, .diagnostics[].severity'
"Nothing ran"
"failed"
"error"
$ jq -nc 'range(2000) | ["pool/entries", {id: ., lane: "slow"}]' | flowsim preview --fixture - --report run.html 2>/dev/null | wc -l
2000
$ sh data '.run | .cut.events, .collections[].documents, (.documents | group_by(.collection) | map(length))'
5000
2000
2000
[1250,1250]
$ jq -nc 'range(60) | ["pool/entries", {id: ., lane: "slow", note: ("<" * 20000), z: "last"}]' | flowsim preview --fixture - --report run.html &>/dev/null
$ sh data '.run | .cut, (.documents[59].json | fromjson | .note |= .[-3:])'
null
{"id":59,"lane":"slow","note":"<<…","z":"last"}
$ flowsim test --report run.html --jobs 2 --chaos 2 >/dev/null
[1]
$ sh data '.summary, (.tests[] | .name, .message, .steps[], .run.pendingReads)'
"1 passed, 1 failed"
"pool/tests/b-wrong"
"error[mismatch]: the documents of pool/busy are not as expected\ndocument 1, key [1]:\n  /lane: expected \"slow\", got \"fast\""
{"text":"ingest 1 document into pool/entries","where":"flow.yaml:26"}
{"hasFailed":true,"text":"verify 1 document in pool/busy","where":"flow.yaml:27"}
{"didNotRun":true,"text":"verify 1 document in pool/entries","where":"flow.yaml:28"}
[1,0]
"pool/tests/a-right"
""
{"text":"ingest 1 document into pool/entries","where":"flow.yaml:23"}
{"text":"verify 1 document in pool/busy","where":"flow.yaml:24"}
[1,0]
$ cp run.html first.html; flowsim test --report run.html --jobs 1 --chaos 2 >/dev/null; cmp run.html first.html
$ flowsim preview --fixture in.jsonl --report run.html --chaos 2
flowsim: error[usage]: --chaos replays many times, and --report draws one run
  hint: give one of them
[2]
$ flowsim preview --fixture in.jsonl --report ''
flowsim: error[usage]: --report: name a file, such as run.html
  hint: see `flowsim preview --help`
[2]
$ flowsim preview --fixture in.jsonl --state-dir unsaved --report nowhere/run.html; test ! -e unsaved
flowsim: error[write-failed]: cannot write nowhere/run.html: no such file or directory
