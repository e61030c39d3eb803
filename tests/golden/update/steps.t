# Every failing step of a test is rewritten, inline or in its file, and a refusal writes nothing.
--- flow.yaml
collections:
  zoo/counts:
    key: [/pen]
    schema: {type: object, properties: {pen: {type: string}, heads: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE seen (pen TEXT, heads INTEGER);"]}}
      transforms:
        - name: count
          source: zoo/arrivals
          shuffle: {key: [/pen]}
          lambda: INSERT INTO seen VALUES ($pen, $heads) RETURNING pen, heads, abs(heads) * 4 AS legs;
--- flow.sim.yaml
tests:
  zoo/tests/counts:
    - ingest: {collection: zoo/arrivals, documents: [{pen: b, heads: 2}, {pen: "no", heads: 1}]}
    - verify:
        collection: zoo/counts
        documents:
          # A guess.
          - {pen: b,   legs: 7, wings: 2}  # sheep
          - {pen: z}
    - verifyState:
        collection: zoo/counts
        query: SELECT * FROM seen ORDER BY pen
        rows: []
    - verify: {collection: zoo/counts, documents: counts.json}
--- counts.json
[
  {"pen": "no", "heads": 0}
]
$ mkdir stale && cp *.* stale && flowsim test --update
updated 1 step in counts.json
updated 2 steps in flow.sim.yaml
ok    zoo/tests/counts
1 passed, 0 failed
$ cat flow.sim.yaml counts.json
tests:
  zoo/tests/counts:
    - ingest: {collection: zoo/arrivals, documents: [{pen: b, heads: 2}, {pen: "no", heads: 1}]}
    - verify:
        collection: zoo/counts
        documents:
          # A guess.
          - {pen: b,   legs: 8}  # sheep
          - {pen: "no", heads: 1, legs: 4}
    - verifyState:
        collection: zoo/counts
        query: SELECT * FROM seen ORDER BY pen
        rows:
          - {heads: 2, pen: b}
          - {heads: 1, pen: "no"}
    - verify: {collection: zoo/counts, documents: counts.json}
[
  {"pen": "b", "heads": 2, "legs": 8},
  {"pen": "no", "heads": 1}
]
$ cd stale && cksum * > ../sums && cp flow.sim.yaml ../side
$ ln -s counts.json link.json; echo '    - ingest: {collection: zoo/arrivals, documents: link.json}' >> flow.sim.yaml
$ flowsim test --update
flow.sim.yaml:14:51: error[cannot-update]: counts.json needs to change, but another step uses it
        - verify: {collection: zoo/counts, documents: counts.json}
                                                      ^
  the other step is at flow.sim.yaml:15
  in the test zoo/tests/counts, so no file was updated
  hint: give each step a file of its own
[1]
$ cp ../side flow.sim.yaml; echo '    - ingest: {collection: zoo/arrivals, documents: [{pen: c, heads: -9223372036854775808}]}' >> flow.sim.yaml
$ flowsim test --update
flow.yaml:11:19: error[sql-error]: integer overflow
              lambda: INSERT INTO seen VALUES ($pen, $heads) RETURNING pen, heads, abs(heads) * 4 AS legs;
                      ^
  in statement 1 of the lambda
  in zoo/counts, transform count, at 1970-01-01T00:00:00Z
  the document comes from flow.sim.yaml:15
  in the test zoo/tests/counts, so no file was updated
[1]
$ head -n -1 flow.sim.yaml | cmp - ../side && cksum counts.json | grep -cFf - ../sums
1
$ sed 's/^    - verify:$/    - \&step\n      verify:/' ../side > flow.sim.yaml; echo '    - *step' >> flow.sim.yaml
$ flowsim test --update
flow.sim.yaml:9:11: error[cannot-update]: this needs to change, but an alias or a merge shares it with another place
              - {pen: b,   legs: 7, wings: 2}  # sheep
              ^
  hint: write the value out in each place, or edit it yourself
[1]
