# What did not run never passes.
$ cp "$ROOT/tests/golden/test/zoo.yaml" zoo.yaml
--- flow.yaml
import: [zoo.yaml]
collections:
  zoo/typed:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {connector: {image: example.invalid/typed:v1, config: {}}}
      transforms: [{name: read, source: zoo/meals, shuffle: any}]
  zoo/after:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: read, source: zoo/typed, shuffle: any, lambda: "SELECT $id;"}]
  zoo/off:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms: [{name: read, source: zoo/meals, shuffle: any, lambda: "SELECT $id;"}]
      shards: {disable: true}
tests:
  zoo/tests/downstream:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verify: {collection: zoo/after, documents: []}
  zoo/tests/disabled:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verify: {collection: zoo/off, documents: []}
  zoo/tests/unrelated:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verify: {collection: zoo/recent, documents: [{id: a}]}
$ flowsim test
FAIL  zoo/tests/disabled, at flow.yaml:28
      flow.yaml:28:7: error[disabled-derivation]: zoo/off is disabled
              - verify: {collection: zoo/off, documents: []}
                ^
        hint: remove `disable` from its `shards`
FAIL  zoo/tests/downstream, at flow.yaml:25
      flow.yaml:25:7: error[unsupported-derivation]: zoo/typed is a connector derivation, which flowsim cannot run
              - verify: {collection: zoo/after, documents: []}
                ^
        hint: run it with flowctl, or pass --skip-unsupported
ok    zoo/tests/unrelated
flow.yaml:7:15: note[derivation-not-run]: zoo/typed did not run, though a test writes to what it reads
          using: {connector: {image: example.invalid/typed:v1, config: {}}}
                  ^
  zoo/typed is a connector derivation, which flowsim cannot run
  hint: run it with flowctl
1 passed, 2 failed
[1]
$ flowsim test --skip-unsupported downstream unrelated
skip  zoo/tests/downstream
      zoo/typed is a connector derivation, which flowsim cannot run
ok    zoo/tests/unrelated
flow.yaml:7:15: note[derivation-not-run]: zoo/typed did not run, though a test writes to what it reads
          using: {connector: {image: example.invalid/typed:v1, config: {}}}
                  ^
  zoo/typed is a connector derivation, which flowsim cannot run
  hint: run it with flowctl
1 passed, 0 failed, 1 skipped
$ flowsim test --skip-unsupported downstream
skip  zoo/tests/downstream
      zoo/typed is a connector derivation, which flowsim cannot run
0 passed, 0 failed, 1 skipped
flowsim: error[no-tests]: no test ran
[1]
$ flowsim test --skip-unsupported disabled
FAIL  zoo/tests/disabled, at flow.yaml:28
      flow.yaml:28:7: error[disabled-derivation]: zoo/off is disabled
              - verify: {collection: zoo/off, documents: []}
                ^
        hint: remove `disable` from its `shards`
0 passed, 1 failed
[1]
--- standing.yaml
import: [flow.yaml]
collections:
  zoo/below-off:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: read
          source: {name: zoo/off, notAfter: "2020-01-01T00:00:00Z"}
          shuffle: any
          lambda: SELECT $id;
tests:
  zoo/standing/alone:
    - ingest: {collection: zoo/typed, documents: [{id: a}]}
    - verify: {collection: zoo/after, documents: [{id: a}]}
  zoo/standing/and-upstream:
    - ingest: {collection: zoo/typed, documents: [{id: a}]}
    - verify: {collection: zoo/after, documents: [{id: a}]}
    - ingest: {collection: zoo/meals, documents: [{id: b}]}
  zoo/below/one:
    - verify: {collection: zoo/below-off, documents: []}
  zoo/below/two:
    - verify: {collection: zoo/below-off, documents: []}
  zoo/instead-of-disabled:
    - ingest: {collection: zoo/off, documents: [{id: a}]}
    - verify: {collection: zoo/below-off, documents: [{id: a}]}
$ flowsim test --source standing.yaml standing/
ok    zoo/standing/alone
FAIL  zoo/standing/and-upstream, at standing.yaml:19
      standing.yaml:19:7: error[unsupported-derivation]: zoo/typed is a connector derivation, which flowsim cannot run
              - verify: {collection: zoo/after, documents: [{id: a}]}
                ^
        hint: run it with flowctl, or pass --skip-unsupported
1 passed, 1 failed
[1]
$ flowsim test --source standing.yaml below/
ok    zoo/below/one
ok    zoo/below/two
flow.yaml:19:15: warning[derivation-not-run]: zoo/off is disabled, so a test that checks what is downstream of it sees none of its output
          using: {sqlite: {}}
                  ^
  hint: remove `disable` from its `shards`, or ingest straight into it
2 passed, 0 failed
$ flowsim test --source standing.yaml instead
ok    zoo/instead-of-disabled
standing.yaml:9:11: note[time-bounds-ignored]: `notBefore` and `notAfter` were ignored in a test that does not set the clock
            - name: read
              ^
  hint: to test them, make an `at` the first step
1 passed, 0 failed
