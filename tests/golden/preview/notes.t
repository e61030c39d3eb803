# A run tells of what may make its output mislead.
--- flow.yaml
collections:
  t/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: start
          source: t/in
          shuffle: {key: [/id]}
          lambda: SELECT $id, $colour;
        - name: again
          source: t/out
          shuffle: {key: [/id]}
          lambda: SELECT $id WHERE false;
--- f.jsonl
["t/in", {"id": "a", "color": 1}]
["t/in", {"id": "b", "color": 2}]
$ flowsim preview --fixture f.jsonl > /dev/null
flow.yaml:11:31: warning[parameter-never-bound]: $colour was always NULL: no document read from t/in had /colour
              lambda: SELECT $id, $colour;
                                  ^
  hint: check its spelling against the documents
flow.yaml:12:11: note[batched-self-read]: several inputs shared a transaction, and this self-read ran only after it
            - name: again
              ^
  hint: pass --commit-every 1 to let each input see the effects of the last
$ flowsim preview --fixture f.jsonl --commit-every 1 2>&1 | grep -c batched-self-read
0
[1]
