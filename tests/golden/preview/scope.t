# --name runs what is upstream of it. Other input is dropped with a note, and unknown names are errors.
--- flow.yaml
collections:
  t/first:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: copy
          source: t/loaves
          shuffle: {key: [/id]}
          lambda: SELECT $id;
  t/second:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: copy
          source: t/first
          shuffle: {key: [/id]}
          lambda: SELECT upper($id) AS id;
  t/aside:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: copy
          source: t/cakes
          shuffle: {key: [/id]}
          lambda: SELECT $id;
--- f.jsonl
["t/loaves", {"id": "rye"}]
["t/cakes", {"id": "plum"}]
$ flowsim preview --fixture f.jsonl --name t/second
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"RYE"}
f.jsonl:2:1: note[unread-collection]: dropped 1 document of t/cakes, which nothing in this run reads
$ flowsim preview --fixture f.jsonl
flowsim: error[usage]: the catalog has several derivations: choose one with --name, or pass --all
  hint: its derivations are t/aside, t/first, t/second
[2]
$ flowsim preview --fixture f.jsonl --name t/secnd
flowsim: error[no-derivation]: the catalog has no derivation t/secnd
  hint: did you mean `t/second`?
[1]
--- typo.jsonl
["t/loafes", {"id": "bun"}]
$ flowsim preview --fixture typo.jsonl --name t/first
typo.jsonl:1:1: error[unknown-collection]: the catalog neither defines nor reads t/loafes
    ["t/loafes", {"id": "bun"}]
    ^
  hint: did you mean `t/loaves`?
[1]
$ flowsim preview --fixture typo.jsonl --fixture f.jsonl --all --ignore-unknown
["t/aside",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"plum"}]
{"commit":true}
["t/first",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye"}]
{"commit":true}
["t/second",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"RYE"}]
{"commit":true}
$ flowsim preview --all
flowsim: error[usage]: there is no input to replay
  hint: pass --fixture FILE, or --input NAME=FILE
[2]
$ flowsim preview --all --fixture absent.jsonl
flowsim: error[missing-file]: cannot read absent.jsonl: no such file or directory
[1]
