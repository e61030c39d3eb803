# A run may pass with something empty, unread or left out, but it says so.
$ cp "$ROOT/tests/golden/test/zoo.yaml" zoo.yaml; touch blank.sql zoo.sim.yaml
--- flow.yaml
import: [zoo.yaml]
collections:
  zoo/visits: {key: [/id], schema: &id {type: object, required: [id], properties: {id: {type: string}}}}
  zoo/vets:
    key: [/id]
    schema: *id
    derive:
      using: {sqlite: {migrations: [blank.sql]}}
      transforms:
        - {name: blank, source: zoo/meals, shuffle: any, lambda: blank.sql}
        - {name: paused, source: zoo/visits, shuffle: any, lambda: "SELECT $id;", disable: true}
        - name: sick
          source: {name: vet/calls, partitions: {include: {knid: [sick]}, exclude: {ward: [east]}}}
          shuffle: any
          lambda: SELECT $id;
--- flow.sim.yaml
tests:
  zoo/tests/no-step: []
  zoo/tests/no-check:
    - seedState: {collection: zoo/recent, sql: blank.sql}
    - ingest: {collection: vet/calls, documents: [{id: a, kind: sick, ward: west}]}
  zoo/tests/unread:
    - ingest: {collection: zoo/visits, documents: [{id: a}]}
    - verify: {collection: zoo/vets, documents: []}
  zoo/tests/gone: {delete: true, steps: []}
$ flowsim test --coverage 2>&1 | grep -v '^  '
ok    zoo/tests/no-check
ok    zoo/tests/no-step
ok    zoo/tests/unread
blank.sql:1:1: note[empty-sql]: a migration of zoo/vets has no statement
flow.sim.yaml:2:3: warning[checks-nothing]: zoo/tests/no-step has no step
flow.sim.yaml:3:3: note[checks-nothing]: zoo/tests/no-check verifies nothing, so only an error can fail it
flow.sim.yaml:4:7: warning[empty-sql]: this seed has no statement
flow.sim.yaml:7:7: note[ingest-unread]: no enabled transform reads zoo/visits, and the test does not verify it
flow.sim.yaml:9:28: note[no-tests]: zoo/tests/gone did not run, since it is deleted
flow.yaml:10:66: warning[empty-sql]: the lambda of blank has no statement
flow.yaml:11:18: note[not-measured]: coverage leaves out paused, which is disabled
flow.yaml:13:60: warning[selector-field-unseen]: no document that a test ingests into vet/calls has `knid`
zoo.sim.yaml:1:1: note[empty-catalog]: zoo.sim.yaml defines nothing
coverage: 0 of 4 statements
3 passed, 0 failed
$ flowsim validate --allow full-scan --allow undefined-source 2>&1 | grep -v '^  '
blank.sql:1:1: note[empty-sql]: a migration of zoo/vets has no statement
flow.sim.yaml:2:3: warning[checks-nothing]: zoo/tests/no-step has no step
flow.sim.yaml:3:3: note[checks-nothing]: zoo/tests/no-check verifies nothing, so only an error can fail it
flow.sim.yaml:4:7: warning[empty-sql]: this seed has no statement
flow.sim.yaml:7:7: note[ingest-unread]: no enabled transform reads zoo/visits, and the test does not verify it
flow.sim.yaml:9:28: note[needs-publication]: Flow accepts this only if zoo/tests/gone is already published
flow.yaml:10:66: warning[empty-sql]: the lambda of blank has no statement
flow.yaml:13:60: warning[selector-field-unseen]: no document that a test ingests into vet/calls has `knid`
zoo.sim.yaml:1:1: note[empty-catalog]: zoo.sim.yaml defines nothing
zoo.yaml:19:13: note[insert-before-read]: this adds to the window fed before it is read, so an event counts itself
zoo.yaml:20:13: warning[absent-becomes-null]: an update that leaves out kg is published with null in its place
zoo.yaml:20:13: note[reads-clock]: time() reads the clock, so a backfill will give other results
0 errors, 5 warnings
--- quiet.yaml
import: [zoo.yaml]
tests:
  zoo/tests/fed:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verify: {collection: zoo/recent, documents: [{id: a}]}
$ rm zoo.sim.yaml; flowsim test --source quiet.yaml
ok    zoo/tests/fed
1 passed, 0 failed
$ flowsim test --source quiet.yaml --source zoo.yaml fed fde
ok    zoo/tests/fed
flowsim: warning[no-tests]: no test's name contains `fde`
flowsim: warning[no-tests]: zoo.yaml has no test
1 passed, 0 failed
$ echo '{}' > bare.yaml; flowsim validate --source bare.yaml
bare.yaml:1:1: note[empty-catalog]: bare.yaml defines nothing
    {}
    ^
0 errors, 0 warnings
--- nothing-derived.yaml
collections:
  zoo/keys: {key: [/id], schema: {type: object, required: [id], properties: {id: {type: string}}}}
tests:
  zoo/tests/kept:
    - ingest: {collection: zoo/keys, documents: [{id: a}]}
    - verify: {collection: zoo/keys, documents: [{id: a}]}
$ flowsim test --source nothing-derived.yaml --min-coverage 0 --format json --junit report.xml
{"tests":[{"name":"zoo/tests/kept","status":"passed","message":"","file":"nothing-derived.yaml","line":4}],"coverage":{"covered":0,"statements":0,"missed":[]},"diagnostics":[{"severity":"error","code":"low-coverage","message":"there was no statement to measure the coverage of\nhint: leave out --min-coverage","file":"","line":0,"column":0,"hint":"leave out --min-coverage"}]}
flowsim: error[low-coverage]: there was no statement to measure the coverage of
  hint: leave out --min-coverage
[1]
$ grep -o '<error message="[a-z ]*' report.xml
<error message="there was no statement to measure the coverage of
--- smoke.yaml
import: [zoo.yaml]
tests:
  zoo/tests/smoke:  # flowsim: allow checks-nothing
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
$ flowsim test --source smoke.yaml
ok    zoo/tests/smoke
1 passed, 0 failed
