# random() follows --seed and nothing else.
--- flow.yaml
collections:
  t/dice:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: roll
          source: t/in
          shuffle: {key: [/id]}
          lambda: SELECT $id, random() AS roll;
--- f.jsonl
["t/in", {"id": "x"}]
$ for flag in "" "--seed 0" "--seed 1"; do flowsim preview --fixture f.jsonl $flag; done | uniq -c | cut -c 1-7
      2
      1
