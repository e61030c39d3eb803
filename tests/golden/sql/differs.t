# needs: old-sqlite
# An older library gets one note a run, on a terminal alone, and in no report.
$ cp "$ROOT/tests/golden/sql/probe.yaml" .
--- flow.yaml
import: [probe.yaml]
tests:
  zoo/tests/out:
    - ingest: {collection: zoo/in, documents: [{id: 1}]}
    - verify: {collection: zoo/out, documents: [{id: 1}]}
--- read.sql
SELECT $id;
$ flowsim test
ok    zoo/tests/out
1 passed, 0 failed
$ python3 "$ROOT/tests/golden/sql/on_terminal.py" flowsim test --format github \
>   --source flow.yaml --source flow.yaml | sed 's/3\.40\.[0-9]/3.40/'
ok    zoo/tests/out
ok    zoo/tests/out
2 passed, 0 failed
flowsim: note[sqlite-differs]: this is SQLite 3.40 and Flow runs 3.51, so rounding, sums of floats, and unusual dates or JSON can differ
  hint: with micromamba, mamba or conda on the PATH, ./dev builds flowsim on Flow's
