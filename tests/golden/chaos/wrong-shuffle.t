# Chaos finds state that is split by the wrong shuffle, says which rows were missed, and prints a
# command that fails in the same way. With the right shuffle it is silent.
--- flow.yaml
collections:
  gym/swipes:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}, door: {type: string}}}
  gym/inside:
    key: [/id]
    schema: {type: object, properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE inside (door TEXT, id INTEGER, PRIMARY KEY (door, id));"]}}
      transforms:
        - name: enter
          source: gym/swipes
          shuffle: {key: [/door]} # enter
          lambda: |
            INSERT INTO inside VALUES ($door, $id);
            SELECT $id, count(*) AS n FROM inside WHERE door = $door;
        - name: leave
          source: gym/swipes
          shuffle: {key: [/door]} # leave
          readDelay: 2h
          lambda: DELETE FROM inside WHERE door = $door AND id = $id;
--- flow.sim.yaml
tests:
  gym/tests/count:
    - ingest:
        collection: gym/swipes
        documents:
          - {id: 1, door: east}
          - {id: 2, door: east}
    - verify: {collection: gym/inside, documents: [{id: 1, n: 1}, {id: 2, n: 2}]}
    - verifyState: {collection: gym/inside, query: SELECT id FROM inside, rows: []}
$ flowsim test --chaos 50 --jobs 2
ok    gym/tests/count
1 passed, 0 failed
$ cp flow.yaml right && sed '/# enter/s/{.*}/any/; /# leave/s/{.*}/any/' right > flow.yaml && flowsim test
ok    gym/tests/count
1 passed, 0 failed
$ flowsim test --chaos 50 | tee found
FAIL  gym/tests/count, at flow.sim.yaml:8
      flow.sim.yaml:8:7: error[mismatch]: the documents of gym/inside are not as expected
              - verify: {collection: gym/inside, documents: [{id: 1, n: 1}, {id: 2, n: 2}]}
                ^
        document 2, key [2]:
          /n: expected 2, got 1
      fails with 2 shards: enter read {"door":"east","id":2} from flow.sim.yaml:3 (document 2) on shard 1, which lacks the rows that enter wrote for {"door":"east","id":1} on shard 0
      replay it with: flowsim test gym/tests/count --chaos-seed 1
0 passed, 1 failed
[1]
$ eval "$(sed -n 's/.*replay it with: //p' found)" >again; cmp again found
$ sed '/# leave/s/{.*}/any/' right > flow.yaml && flowsim test --chaos 50
FAIL  gym/tests/count, at flow.sim.yaml:9
      flow.sim.yaml:9:7: error[mismatch]: the state of gym/inside is not as expected
              - verifyState: {collection: gym/inside, query: SELECT id FROM inside, rows: []}
                ^
        unexpected row: {"id":1}
      fails with 2 shards: the document {"door":"east","id":1} from flow.sim.yaml:3 (document 1) was added on shard 1 by enter, and leave looked for it on shard 0
      replay it with: flowsim test gym/tests/count --chaos-seed 1
0 passed, 1 failed
[1]
$ flowsim test --shards 2 | sed -n 1p
FAIL  gym/tests/count, at flow.sim.yaml:9
[1]
