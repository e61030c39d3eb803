# A failure lists each difference at its step, and a missing document shifts no other.
$ cp "$ROOT/tests/golden/test/zoo.yaml" zoo.yaml
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/fields:
    - ingest: {collection: zoo/meals, documents: [{id: a, kg: 1, menu: [hay, oats]}]}
    - verify: {collection: zoo/meals, documents: [{id: a, kg: 2, menu: [hay], vet: null}]}
  zoo/tests/documents:
    - ingest: {collection: zoo/meals, documents: [{id: b}, {id: c}]}
    - verify: {collection: zoo/meals, documents: [{id: a}, {id: b}]}
  zoo/tests/nothing:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verify: {collection: zoo/meals, documents: []}
$ flowsim test
FAIL  zoo/tests/documents, at flow.yaml:8
      flow.yaml:8:7: error[mismatch]: the documents of zoo/meals are not as expected
              - verify: {collection: zoo/meals, documents: [{id: a}, {id: b}]}
                ^
        missing document: {"id":"a"}
        unexpected document: {"id":"c"}
FAIL  zoo/tests/fields, at flow.yaml:5
      flow.yaml:5:7: error[mismatch]: the documents of zoo/meals are not as expected
              - verify: {collection: zoo/meals, documents: [{id: a, kg: 2, menu: [hay], vet: null}]}
                ^
        document 1, key ["a"]:
          /kg: expected 2, got 1
          /menu/1: got "oats", which was not expected
          /vet: expected null, but it is missing
FAIL  zoo/tests/nothing, at flow.yaml:11
      flow.yaml:11:7: error[mismatch]: the documents of zoo/meals are not as expected
              - verify: {collection: zoo/meals, documents: []}
                ^
        unexpected document: {"id":"a"}
0 passed, 3 failed
[1]
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/unsorted:
    - verify: {collection: zoo/recent, documents: [{id: b}, {id: a}]}
$ flowsim test
flow.yaml:4:61: error[verify-order]: the key ["a"] is listed after ["b"]
        - verify: {collection: zoo/recent, documents: [{id: b}, {id: a}]}
                                                                ^
  hint: Flow wants a verify step's documents in key order
[1]
