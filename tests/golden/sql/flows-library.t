# needs: new-sqlite
# Flow's SQLite runs what an older one refuses, and there is no note about it, even on a terminal.
$ cp "$ROOT/tests/golden/sql/probe.yaml" flow.yaml
--- in.jsonl
["zoo/in", {"id": 1, "name": "%F"}]
--- read.sql
SELECT $id, strftime($name, 'now') AS day, round(2.675, 2) AS near, upper('élan') AS loud;
$ python3 "$ROOT/tests/golden/sql/on_terminal.py" flowsim preview --fixture in.jsonl
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"day":"1970-01-01","id":1,"loud":"éLAN","near":2.67}
