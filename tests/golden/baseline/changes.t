# Each change since the baseline, and the state that new migrations are tried on.
$ cp "$ROOT"/tests/golden/state/lending/* .
--- flow.sim.yaml
tests:
  yard/tests/two-tools:
    - ingest: {collection: yard/loans, documents: [{tool: axe, member: m1}, {tool: saw, member: m1}]}
    - verify: {collection: yard/held, documents: [{tool: axe}, {tool: saw}]}
--- once.sql
CREATE UNIQUE INDEX once ON out (member);
--- try
# Validates a copy of the catalog, edited by sed, against the catalog.
sed "$1" flow.yaml >next.yaml
flowsim validate --source next.yaml --baseline "${2:-.}" "${@:3}"
--- a.sql
CREATE TABLE a (x);
--- b.sql
CREATE TABLE b (x);
$ bash try 's/tables.sql/tables.sql, a.sql/'
0 errors, 0 warnings
$ sed 's/tables.sql/tables.sql, a.sql, b.sql/' flow.yaml >three.yaml; bash try 's/tables.sql/tables.sql, b.sql, a.sql/' three.yaml
next.yaml:12:15: error[migration-changed]: migration 2 has been moved since it was published
          using: {sqlite: {migrations: [tables.sql, b.sql, a.sql]}}
                  ^
  hint: Flow never runs a migration again: restore it, and add a new one at the end
1 error, 0 warnings
[1]
$ bash try 's/tables.sql/tables.sql, b.sql/' three.yaml
next.yaml:12:15: error[migration-changed]: migration 2 has been removed since it was published
          using: {sqlite: {migrations: [tables.sql, b.sql]}}
                  ^
  hint: Flow never runs a migration again: restore it, and add a new one at the end
1 error, 0 warnings
[1]
$ sed 's/tool TEXT/tool ANY/' tables.sql >edited.sql; bash try 's/tables.sql/edited.sql/'
edited.sql:1:37: error[migration-changed]: migration 1 has been edited since it was published
    CREATE TABLE out (member TEXT, tool ANY, PRIMARY KEY (member, tool));
                                        ^
  hint: Flow never runs a migration again: restore it, and add a new one at the end
1 error, 0 warnings
[1]
$ bash try '3s|/tool|/member, /tool|'
next.yaml:3:10: warning[key-changed]: the key of yard/loans was published as [/tool], and is now [/member, /tool]
        key: [/member, /tool]
             ^
  hint: its documents will reduce by the new key: restore the old one, or set `reset: true`
0 errors, 1 warning
$ bash try '3s|/tool]|/member]\n    reset: true|'
0 errors, 0 warnings
$ bash try 's/name: lend/name: give/; s/name: recall/name: recall, backfill: 2/'
next.yaml:14:18: warning[source-reread]: give was published as lend, so it will read all of yard/loans again, into the state that it has already built
            - {name: give, source: yard/loans, shuffle: {key: [/member]}, lambda: lend.sql}
                     ^
  hint: undo the change, or set `reset: true` on the collection
next.yaml:15:36: warning[source-reread]: recall was published with backfill 0, so it will read all of yard/loans again, into the state that it has already built
            - {name: recall, backfill: 2, source: yard/loans, shuffle: {key: [/member]}, readDelay: 2h, lambda: recall.sql}
                                       ^
  hint: undo the change, or set `reset: true` on the collection
0 errors, 2 warnings
$ bash try 's|/member]|/tool]|' . --strict
next.yaml:14:53: warning[shuffle-changed]: the shuffle of lend was published as [/member], and is now [/tool]
            - {name: lend, source: yard/loans, shuffle: {key: [/tool]}, lambda: lend.sql}
                                                        ^
  hint: state stays on the shard that wrote it: undo the change, or derive a new collection
next.yaml:15:55: warning[shuffle-changed]: the shuffle of recall was published as [/member], and is now [/tool]
            - {name: recall, source: yard/loans, shuffle: {key: [/tool]}, readDelay: 2h, lambda: recall.sql}
                                                          ^
  hint: state stays on the shard that wrote it: undo the change, or derive a new collection
0 errors, 2 warnings
[1]
$ bash try 's|/member]|/tool]|; s/name: lend/name: give/' . --strict --allow shuffle-changed --allow source-reread
0 errors, 0 warnings
$ sed 's/lambda: [a-z]*.sql/lambda: "SELECT $tool;"/' flow.yaml >pure.yaml; bash try 's/name: lend/name: give/' pure.yaml
0 errors, 0 warnings
$ bash try 's/tables.sql/tables.sql, once.sql/'
once.sql:1:1: error[migration-fails-on-state]: this migration fails on existing rows: UNIQUE constraint failed: out.member
    CREATE UNIQUE INDEX once ON out (member);
    ^
  on the state of yard/held that the baseline's test yard/tests/two-tools builds
  hint: make the migration repair or allow the rows that the published lambdas write
1 error, 0 warnings
[1]
$ echo '    - ingest: {collection: yard/loans, documents: [{tool: awl, member: m1}]}' >>flow.sim.yaml
> bash try 's/tables.sql/tables.sql, once.sql/'
0 errors, 0 warnings
$ sed -i '/verify/d' flow.sim.yaml; echo '    - advance: 1h' >>flow.sim.yaml; bash try 's/tables.sql/tables.sql, once.sql/' 2>&1 | grep -c fails-on-state
1
[1]
$ echo '    - advance: 1h' >>flow.sim.yaml; bash try 's/tables.sql/tables.sql, once.sql/'
0 errors, 0 warnings
$ sed -i 's/tool: awl/tool: axe/' flow.sim.yaml; bash try 's/tables.sql/tables.sql, a.sql/'
flowsim: note[baseline-test-failed]: the baseline's test yard/tests/two-tools stops early, so new migrations were tried on only part of its state
  UNIQUE constraint failed: out.member, out.tool
0 errors, 0 warnings
$ bash try '' missing.yaml
flowsim: error[bad-baseline]: cannot compare with the baseline missing.yaml
  cannot read missing.yaml: no such file or directory
  hint: check the path; for a branch, a tag or a commit, write git:missing.yaml
1 error, 0 warnings
[1]
$ flowsim validate --baseline ''
flowsim: error[usage]: --baseline: the value is empty
  hint: see `flowsim validate --help`
[2]
$ flowsim validate --source $ROOT/specs/window --baseline $ROOT/specs/ledger
flowsim: note[baseline-new]: the baseline has none of these collections, so there is nothing to compare
0 errors, 0 warnings
