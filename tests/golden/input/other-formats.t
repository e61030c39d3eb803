# Tables in other formats are named as such, and a journal's acknowledgements are skipped.
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml
--- why
flowsim "$@" 2>&1 | grep -o 'error\[.*'
--- w.yaml
{name: w, tasks: [{name: t, sql: SELECT * FROM s}]}
--- kilns.csv
id,heat
a,900
$ flowsim preview --input t/in=kilns.csv
kilns.csv:1:1: error[bad-json]: this looks like CSV, and input must be JSON
  hint: turn it into JSON lines, as with: duckdb -c "COPY (FROM read_csv('kilns.csv')) TO 'rows.jsonl'"
[1]
$ bash why preview --fixture kilns.csv
error[bad-json]: this looks like CSV, and input must be JSON
$ bash why generate --fixture kilns.csv
error[bad-json]: this looks like CSV, and input must be JSON
$ printf '"id";"heat"\r\n"a";9,5\r\n' | bash why workload run w.yaml --input s=-
error[bad-json]: this looks like CSV, and input must be JSON
$ tr , '\t' < kilns.csv | bash why query 'SELECT * FROM s' --input s=-
error[bad-json]: this looks like TSV, and input must be JSON
$ cut -d, -f1 kilns.csv > ids.csv; bash why preview --input t/in=ids.csv
error[bad-json]: this looks like CSV, and input must be JSON
$ printf 'PAR1\025\0' | flowsim preview --fixture -
<stdin>:1:1: error[bad-json]: this looks like Parquet, and input must be JSON
  hint: turn it into JSON lines, as with: duckdb -c "COPY (FROM read_parquet('FILE')) TO 'rows.jsonl'"
[1]
$ echo '{id: "a", heat: 900}' > broken.csv; bash why preview --input t/in=broken.csv
error[bad-json]: this is not valid JSON: invalid literal
$ printf '{"id": "a"}\nb,900\n' | bash why preview --input t/in=-
error[bad-json]: this is not valid JSON: invalid literal
--- journal.jsonl
{"id": "a", "ack": true}
{"_meta": {"ack": true}}
{"id": "b", "_meta": {"ack": false}}
{"id": "c", "_meta": "ack"}
$ flowsim query 'SELECT id FROM s' --input s=journal.jsonl
{"id":"a"}
{"id":"b"}
{"id":"c"}
$ { echo '["t/in", {"_meta": {"ack": true}}]'; sed -n 2p journal.jsonl; echo '["t/in", {"id": "a"}]'; } | flowsim preview --fixture - | jq .id
"a"
