# Partition selectors always apply. Time bounds apply once the start is set: [notBefore, notAfter).
--- flow.yaml
collections:
  t/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: pick
          source:
            name: t/in
            partitions: {exclude: {shop: [closed]}}
            notBefore: 2025-05-02T00:00:00Z
            notAfter: 2025-05-03T00:00:00Z
          shuffle: {key: [/id]}
          lambda: SELECT $id, CURRENT_TIMESTAMP AS now;
--- f.jsonl
["t/in", {"id": "early", "shop": "open"}]
{"advance": "1day"}
["t/in", {"id": "on-time", "shop": "open"}]
["t/in", {"id": "excluded", "shop": "closed"}]
{"advance": "1day"}
["t/in", {"id": "late", "shop": "open"}]
$ flowsim preview --fixture f.jsonl --start 2025-05-01 --output table
id       now
-------  -------------------
on-time  2025-05-02 00:00:00
$ flowsim preview --fixture f.jsonl --output table
id       now
-------  -------------------
early    1970-01-01 00:00:00
on-time  1970-01-02 00:00:00
late     1970-01-03 00:00:00
flow.yaml:8:11: note[time-bounds-ignored]: `notBefore` and `notAfter` were ignored, since nothing set the clock's start
            - name: pick
              ^
  hint: use --start, --time-field, or an `at` line first
