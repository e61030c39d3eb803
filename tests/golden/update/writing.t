# What --update writes can be read again, and a write that fails says what was changed.
--- flow.yaml
collections:
  yard/tags: {key: [/id], schema: {type: object, required: [id], properties: {id: {type: string}}}}
tests:
  yard/tests/tags:
    - ingest: {collection: yard/tags, documents: [{id: "a\uFFFF\u2028"}]}
    - verify: {collection: yard/tags, documents: few.yaml}
    - ingest: {collection: yard/tags, documents: long.json}
    - verify: {collection: yard/tags, documents: many.yaml}
$ echo '[]' | tee few.yaml > many.yaml; printf '[{"id": "%05000d"}]' 0 > long.json
$ (ulimit -f 2; flowsim test --update)
flowsim: error[write-failed]: cannot write many.yaml: file too large
  few.yaml was updated before this
[1]
$ cat few.yaml many.yaml; ls
[
  {id: "a\uffff\u2028"}
]
[]
few.yaml
flow.yaml
long.json
many.yaml
$ bash -c 'touch many.yaml.$$.0.tmp; exec flowsim test --update'
updated 1 step in many.yaml
ok    yard/tests/tags
1 passed, 0 failed
