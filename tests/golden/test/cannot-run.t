# What did not run never passes.
$ cp "$ROOT/tests/golden/test/zoo.yaml" zoo.yaml
--- flow.yaml
import: [zoo.yaml]
collections:
  zoo/typed:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {typescript: {module: "export class Derivation {}"}}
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
      flow.yaml:25:7: error[unsupported-derivation]: zoo/typed is a typescript derivation, which flowsim cannot run
              - verify: {collection: zoo/after, documents: []}
                ^
        hint: run it with flowctl, or pass --skip-unsupported
ok    zoo/tests/unrelated
1 passed, 2 failed
[1]
$ flowsim test --skip-unsupported downstream unrelated
skip  zoo/tests/downstream
      zoo/typed is a typescript derivation, which flowsim cannot run
ok    zoo/tests/unrelated
1 passed, 0 failed, 1 skipped
$ flowsim test --skip-unsupported downstream
skip  zoo/tests/downstream
      zoo/typed is a typescript derivation, which flowsim cannot run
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
