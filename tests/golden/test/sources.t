# Each --source is a catalog of its own, and one report covers them all.
$ cp "$ROOT/tests/golden/test/zoo.yaml" zoo.yaml
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/one:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verify: {collection: zoo/recent, documents: [{id: a}]}
--- other.yaml
import: [zoo.yaml]
tests:
  zoo/tests/two:
    - ingest: {collection: zoo/meals, documents: [{id: b}]}
    - verify: {collection: zoo/recent, documents: [{id: b, n: 2}]}
$ flowsim test --source . --source other.yaml
ok    zoo/tests/one
FAIL  zoo/tests/two, at other.yaml:5
      other.yaml:5:7: error[mismatch]: the documents of zoo/recent are not as expected
              - verify: {collection: zoo/recent, documents: [{id: b, n: 2}]}
                ^
        document 1, key ["b"]:
          /n: expected 2, got 1
1 passed, 1 failed
[1]
$ flowsim test --source . --source other.yaml one
ok    zoo/tests/one
1 passed, 0 failed
$ flowsim test --source absent.yaml --source .
flowsim: error[missing-file]: cannot read absent.yaml: no such file or directory
  hint: name the catalog with --source PATH, or start one with `flowsim init`
ok    zoo/tests/one
1 passed, 0 failed
[1]
