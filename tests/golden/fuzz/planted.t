# Bugs planted in the examples, each found with no test written for it. `fuzz` finds those that
# break a rule of its own, and the example's property test finds the wrong answers.
--- plant
#!/bin/sh
# plant EXAMPLE FILE EDIT COMMAND...
rm -rf bug && cp -r "$ROOT/specs/$1" bug && sed -i "$3" "bug/$2" || exit 9
cmp -s "bug/$2" "$ROOT/specs/$1/$2" && echo "the edit changed nothing"
shift 3
flowsim "$@" --source bug 2>/dev/null | grep -oE '^[^ ]+ error\[[a-z-]+\]|^(ok|FAIL) .*'
$ sh plant window arrive.sql 's/REPLACE/INSERT/; s/VALUES (.*)/VALUES ($depot, $depot, $kilos)/' fuzz --runs 20
bug/arrive.sql:5:1: error[task-fails]
$ sh plant window flow.yaml 's/parcel = $parcel;/parcel = $parcel AND kilos < 50;/' fuzz --runs 20
bug/flow.yaml:39:13: error[state-never-expires]
$ sh plant join flow.yaml '/name: ticket/,$s/key: \[.flight\]/key: [\/ticket]/' fuzz --runs 20
bug/flow.yaml:34:9: error[depends-on-shards]
$ sh plant ledger ship.sql 's/ AND units >= $units//' fuzz --runs 20
bug/ship.sql:1:1: error[task-fails]
$ sh plant rate-limit flow.yaml 's/taken = 0/taken < 0/' fuzz --runs 20
bug/flow.yaml:44:13: error[state-never-expires]
$ sh plant cdc flow.yaml '/CREATE TABLE ships/s/name TEXT/name TEXT NOT NULL/' fuzz --runs 20
bug/ship.sql:1:1: error[task-fails]
$ sh plant aggregate summarize.sql 's/date($at)/substr($at, 1, 7)/' fuzz --runs 20
bug/summarize.sql:2:1: error[task-fails]
$ sh plant aggregate flow.yaml 's/maximize/lastWriteWins/' test batch
FAIL  grid/tests/daily-use-is-a-batch-query, at bug/flow.sim.yaml:22
$ sh plant join flow.yaml 's/REPLACE INTO gates/INSERT OR IGNORE INTO gates/' test batch
FAIL  air/tests/passes-are-a-batch-join, at bug/flow.sim.yaml:5
$ sh plant cdc container.sql 's/coalesce(excluded.cargo, cargo)/excluded.cargo/' test batch
FAIL  port/tests/the-manifest-is-a-batch-join, at bug/flow.sim.yaml:5
$ sh plant window flow.yaml 's/readDelay: 24h/readDelay: 23h/' test batch
FAIL  post/tests/the-load-is-a-batch-query, at bug/flow.sim.yaml:23
