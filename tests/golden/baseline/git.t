# git:REF reads the catalog, its side file, its SQL and its links as they were.
$ cp "$ROOT"/tests/golden/state/lending/* .
--- flow.sim.yaml
tests:
  yard/tests/two-tools:
    - ingest: {collection: yard/loans, documents: [{tool: axe, member: m1}, {tool: saw, member: m1}]}
    - verify: {collection: yard/held, documents: [{tool: axe}, {tool: saw}]}
--- once.sql
CREATE UNIQUE INDEX once ON out (member);
$ GIT_CEILING_DIRECTORIES=$HOME flowsim validate --baseline git:HEAD 2>&1 | sed -n 1p
flowsim: error[bad-baseline]: cannot look for `HEAD` in a git repository at .
[1]
$ mkdir -p 'my app' shared; mv *.yaml *.sql 'my app'; mv 'my app/tables.sql' shared; ln -s ../shared/tables.sql 'my app'
> git init -q . 2>/dev/null; git add .; git -c user.name=t -c user.email=t@example.com commit -qm first; git tag live
$ flowsim validate --source 'my app' --baseline git:live
0 errors, 0 warnings
$ sed -i 's/tool TEXT/tool ANY/' shared/tables.sql; cd 'my app'; flowsim validate --baseline git:live
tables.sql:1:37: error[migration-changed]: migration 1 has been edited since it was published
    CREATE TABLE out (member TEXT, tool ANY, PRIMARY KEY (member, tool));
                                        ^
  hint: Flow never runs a migration again: restore it, and add a new one at the end
1 error, 0 warnings
[1]
$ GIT_DIR=$PWD/../.git flowsim validate --baseline git:live 2>&1 | grep -c migration-changed
1
[1]
$ git checkout -q ../shared; sed -i 's/tables.sql/tables.sql, once.sql/' flow.yaml; flowsim validate --baseline git:HEAD
once.sql:1:1: error[migration-fails-on-state]: this migration fails on existing rows: UNIQUE constraint failed: out.member
    CREATE UNIQUE INDEX once ON out (member);
    ^
  on the state of yard/held that the baseline's test yard/tests/two-tools builds
  hint: make the migration repair or allow the rows that the published lambdas write
1 error, 0 warnings
[1]
$ cp flow.yaml fresh.yaml; flowsim validate --source fresh.yaml --baseline git:HEAD --strict
flowsim: note[baseline-new]: fresh.yaml is new since HEAD, so there is nothing to compare
0 errors, 0 warnings
$ for ref in nowhere --all '' 'HEAD; touch x' ^HEAD; do flowsim validate --baseline "git:$ref" 2>&1 | sed -n 1p; done; test ! -e x
flowsim: error[bad-baseline]: git has no commit called `nowhere`
flowsim: error[bad-baseline]: git has no commit called `--all`
flowsim: error[bad-baseline]: git has no commit called ``
flowsim: error[bad-baseline]: git has no commit called `HEAD; touch x`
flowsim: error[bad-baseline]: git has no commit called `^HEAD`
$ flowsim=$(command -v flowsim); PATH=/nowhere $flowsim validate --baseline git:HEAD
flowsim: error[bad-baseline]: cannot run git: no such file or directory
  hint: install git, or give --baseline the path of a copy of the published catalog
1 error, 0 warnings
[1]
$ git rm -q --cached lend.sql; git -c user.name=t -c user.email=t@example.com commit -qm second; flowsim validate --baseline git:HEAD
flowsim: error[bad-baseline]: cannot compare with the baseline git:HEAD
  flow.yaml:14: that commit has no file lend.sql
  hint: name the catalog as it was published, with all its files
1 error, 0 warnings
[1]
