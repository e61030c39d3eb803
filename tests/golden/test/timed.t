# With an advance or an at, only those move the clock.
$ cp "$ROOT/tests/golden/test/zoo.yaml" zoo.yaml
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/boundary:
    - at: 2025-05-01T09:00:00Z
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - verify: {collection: zoo/recent, documents: [{id: a, at: "09:00:00"}]}
    - advance: 1h59m59s
    - verifyState: {collection: zoo/recent, query: "SELECT id FROM fed ORDER BY id", rows: [{id: a}]}
    - at: 2025-05-01 11:00:00
    - verifyState: {collection: zoo/recent, query: "SELECT id FROM fed ORDER BY id", rows: []}
  zoo/tests/no-drain:
    - seedState: {collection: zoo/recent, sql: "CREATE TRIGGER keep BEFORE DELETE ON fed BEGIN SELECT raise(FAIL, 'kept'); END;"}
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - advance: 1h
$ flowsim test
ok    zoo/tests/boundary
ok    zoo/tests/no-drain
flow.yaml:11:3: note[checks-nothing]: zoo/tests/no-drain verifies nothing, so only an error can fail it
      zoo/tests/no-drain:
      ^
  hint: add a `verify`
2 passed, 0 failed
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/backwards:
    - at: 2025-05-02
    - at: 2025-05-01
$ flowsim test
FAIL  zoo/tests/backwards, at flow.yaml:5
      flow.yaml:5:7: error[clock-backwards]: 2025-05-01T00:00:00Z is in the past: the clock is at 2025-05-02T00:00:00Z
              - at: 2025-05-01
                ^
        hint: name a later instant
flow.yaml:3:3: note[checks-nothing]: zoo/tests/backwards verifies nothing, so only an error can fail it
      zoo/tests/backwards:
      ^
  hint: add a `verify`
0 passed, 1 failed
[1]
--- flow.yaml
import: [zoo.yaml]
tests:
  zoo/tests/not-started:
    - ingest: {collection: zoo/meals, documents: [{id: a}]}
    - at: 2025-05-01
$ flowsim test
FAIL  zoo/tests/not-started, at flow.yaml:5
      flow.yaml:5:7: error[clock-not-started]: the clock has been running from 1970, and a jump to 2025-05-01T00:00:00Z would expire everything
              - at: 2025-05-01
                ^
        hint: set the start first, with an `at` before any document or `advance`; outside a test, --start does it too
flow.yaml:3:3: note[checks-nothing]: zoo/tests/not-started verifies nothing, so only an error can fail it
      zoo/tests/not-started:
      ^
  hint: add a `verify`
0 passed, 1 failed
[1]
