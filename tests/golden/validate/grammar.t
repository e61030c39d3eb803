# Faults of grammar: each is reported once, and hides no check that can still be made.
--- flow.yaml
storageMappings: {}
collections:
  port/calls:
    schema: {type: object, properties: {id: {type: integer}, tons: {type: number}}}
    key: /id
    projections: {weight: /ton}
    journals: {fragments: {compressionCodec: gzip, retention: 30}}
    expectPubId: latest
  port/old:
    derivation: {}
  port/fees:
    Schema: {type: object, properties: {id: {type: integer}}}
    key: [/id]
    derive:
      using: {sqlite: {}}
      redactSalt: "no!"
      shards: {flags: {fast: "a b"}}
      transforms:
        - {name: 12, source: port/calls, shuffle: all, lambda: gone.sql}
        - {name: b, soruce: port/calls, shuffle: any, lambda: "SELECT $tns;"}
        - {name: c, shuffle: any, priority: 1.5, readDelay: 3 weaks}
  port/dues:
    schema: {type: object, properties: {id: {type: integer}}}
    key: [/id]
    derive:
      using: {sqlite: {migrations: [VACUUM;]}}
      transforms:
        - {name: a, source: port/calls, lambda: "SELECT id FROM dues;"}
captures:
  port/radio:
    endpoint: {connector: {image: radio}}
    autoDiscover: {addNewBinding: true}
    bindings: [{resource: {}, target: port/call}]
materializations:
  port/ledger:
    endpoint: {connector: {image: ledger, config: {}}, local: {}}
    source: port/radio
    sourceCapture: port/radio
    bindings: [{resource: {}, source: port/fees, fields: {recommended: yes}}]
tests:
  port/test:
    - ingest: {collection: port/calls, documents: [5]}
    - verify:
      collection: port/fees
    - ingest: {collection: port/calls, documents: [{id: one}]}
--- fenced.yaml
```yaml
collections: {}
```
$ flowsim validate 2>&1 | grep -v '^    '
flow.yaml:1:1: error[unknown-key]: a catalog has no key `storageMappings`
  hint: its keys are $schema, import, captures, collections, materializations, tests, assume
flow.yaml:5:10: error[wrong-type]: `key` must be a list, but is `/id`, a string
  hint: put it in brackets, or start each item with `- `
flow.yaml:6:27: error[unknown-location]: the schema of port/calls does not describe /ton
  schema: flow.yaml:4
  hint: did you mean `/tons`?
flow.yaml:7:46: error[bad-value]: `compressionCodec` cannot be `gzip`
  hint: did you mean `GZIP`?
flow.yaml:7:63: error[wrong-type]: `retention` must be a duration with a unit, such as 90s, but is `30`, a number
flow.yaml:8:18: error[wrong-type]: `expectPubId` must be up to 16 hexadecimal digits, but is `latest`, a string
flow.yaml:10:5: error[obsolete-syntax]: `derivation` is obsolete syntax, which Flow no longer accepts
  hint: write `derive:` with `using:` and a list of `transforms:`; what was in a `register:` now lives in SQLite tables
flow.yaml:12:5: error[unknown-key]: `port/fees` has no key `Schema`
  hint: did you mean `schema`?
flow.yaml:16:19: error[wrong-type]: `redactSalt` must be base64, but is `no!`, a string
flow.yaml:17:30: error[bad-name]: `a b` cannot be a flag's name or value
  hint: use letters, digits, `_`, `.` and `-`
flow.yaml:19:18: error[wrong-type]: `name` must be a string, but is `12`, a number
  hint: put it in quotes
flow.yaml:19:51: error[wrong-type]: `shuffle` must be `any`, `{key: […]}` or `{lambda: …}`, but is `all`, a string
flow.yaml:19:64: error[missing-file]: cannot read gone.sql: no such file or directory
  hint: check the path, or run `flowsim generate` to write a stub
flow.yaml:20:21: error[unknown-key]: an item of `transforms` has no key `soruce`
  hint: did you mean `source`?
flow.yaml:20:71: error[unknown-parameter]: $tns is not a field of port/calls
  hint: did you mean $tons? Otherwise declare it in the source's schema
flow.yaml:21:11: error[missing-key]: an item of `transforms` needs the key `source`
  hint: add `source:`, or check its indentation if it is there
flow.yaml:21:45: error[wrong-type]: `priority` must be a whole number from -2147483648 to 2147483647, but is `1.5`, a number
flow.yaml:21:61: error[bad-duration]: `3 weaks` is not a duration
  hint: write numbers with units, such as 45s, 90m, 1h30m or 7d
flow.yaml:26:37: error[missing-file]: cannot read VACUUM;: no such file or directory
  hint: text with no white space names a file; add a space to make it inline SQL
flow.yaml:28:11: error[missing-shuffle]: the transform a needs a `shuffle`
  hint: use `shuffle: {key: [/field]}` if it keeps state, and `shuffle: any` if not
flow.yaml:31:27: error[missing-key]: `connector` needs the key `config`
  hint: add `config:`, or check its indentation if it is there
flow.yaml:32:20: error[unknown-key]: `autoDiscover` has no key `addNewBinding`
  hint: did you mean `addNewBindings`?
flow.yaml:33:39: warning[undefined-source]: port/call is not defined here, so nothing checks its documents
  hint: did you mean `port/calls`?
flow.yaml:36:15: error[wrong-type]: `endpoint` must have exactly one of the keys connector, local, dekaf
  hint: remove `local`, or indent it if it belongs under `connector`
flow.yaml:38:20: error[bad-value]: `sourceCapture` is another name for `source`
  hint: remove one of them
flow.yaml:39:72: error[wrong-type]: `recommended` must be true or false, but is `yes`, a string
flow.yaml:42:52: error[wrong-type]: an item of the documents must be a mapping, but is `5`, a number
flow.yaml:43:7: error[wrong-type]: an item of `port/test` must have exactly one of the keys ingest, verify, advance, at, seedState, verifyState, verifyQuery, fuzz, replay
  hint: remove `collection`, or indent it if it belongs under `verify`
flow.yaml:45:52: error[schema-violation]: /id is "one", but must be an integer
  schema: flow.yaml:4
  hint: change the value, or the schema if the value is right
28 errors, 1 warning
[1]
$ flowsim validate --source fenced.yaml
fenced.yaml:1:1: error[bad-yaml]: this is a Markdown code fence
    ```yaml
    ^
  hint: remove it, and the closing one
1 error, 0 warnings
[1]
$ printf 'tests: {}\ncollections:\302\240{}\n' > pasted.yaml; flowsim validate --source pasted.yaml 2>&1 | grep holds
  column 13 holds a no-break space
[1]
