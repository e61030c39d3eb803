# A newer feature gives its answer on a new SQLite and sqlite-too-old on an old one, never NULL.
$ cp "$ROOT/tests/golden/sql/probe.yaml" flow.yaml
--- in.jsonl
["zoo/in", {"id": 1, "name": "%F"}]
--- check.sh
minor=$(flowsim --version | sed -E 's/.*SQLite 3\.([0-9]+).*/\1/')
if ((minor >= 44)); then wanted='"day":"1970-01-01"'; else wanted="^read.sql:$1: error.sqlite-too-old"; fi
flowsim preview --fixture in.jsonl 2>&1 | grep -c "$wanted"
--- read.sql
SELECT $id, strftime('%F', 'now') AS day;
$ bash check.sh 1:22
1
--- read.sql
SELECT $id, strftime($name, 'now') AS day;
$ bash check.sh 1:1
1
