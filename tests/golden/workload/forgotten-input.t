# A run that lacks its input changes nothing, and can be tried again.
--- w.yaml
name: w
policy: {Interval: {every: 24h}}
tasks:
  - {name: sold, sql: "SELECT count() AS n FROM sales", publish: {table: sold}}
  - {name: refunded, sql: "SELECT count() AS n FROM refunds", publish: {table: refunded}}
--- two.jsonl
{}
{}
--- work
flowsim workload "$1" w.yaml --store db "${@:2}" 2>&1 >/dev/null | grep -o '\(error\|warning\|note\)\[.*'
echo "status ${PIPESTATUS[0]}"
sqlite3 db 'SELECT sold.n, refunded.n, (SELECT count(*) FROM _flowsim_runs) FROM sold, refunded'
--- backfill
bash work backfill --from 2025-05-01 --to 2025-05-02 "$@"
$ flowsim workload backfill w.yaml --from 2025-05-01 --to 2025-06-01 --store db --input sales=two.jsonl; flowsim workload runs --store db
w.yaml:5:53: error[unfed-stream]: nothing fed the stream `refunds`
      - {name: refunded, sql: "SELECT count() AS n FROM refunds", publish: {table: refunded}}
                                                        ^
  nothing was published or recorded in db
  hint: pass --input refunds=FILE, or a fixture that has it; or --allow-empty if no input is meant
$ bash backfill --input sales=two.jsonl --allow-empty
status 0
2|0|1
$ bash backfill --input sales=two.jsonl --input refunds=two.jsonl
status 0
2|2|2
$ bash backfill --allow-empty
note[windows-skipped]: skipped 1 window that had already succeeded
status 0
2|2|2
$ bash work rerun --run 2
error[unfed-stream]: nothing fed the stream `sales`
status 1
2|2|2
$ bash work rerun --run 2 --input sales=two.jsonl --input refnuds=two.jsonl
note[unread-collection]: dropped 2 documents of other collections, which nothing in this run reads
error[unfed-stream]: nothing fed the stream `refunds`
status 1
2|2|2
$ bash work rerun --run 2 --input sales=/dev/null --input refunds=two.jsonl
error[unfed-stream]: nothing fed the stream `sales`
status 1
2|2|2
$ echo '{}' | bash work rerun --run 2 --task sold --input sales=-
status 0
1|2|3
--- request.json
{"submission_id": "once", "data_window": {"start_unix_millis": 1746057600000, "end_unix_millis": 1746144000000}}
$ bash work run --request request.json
error[unfed-stream]: nothing fed the stream `sales`
status 1
1|2|3
$ bash work run --request request.json --input sales=two.jsonl --input refunds=two.jsonl
status 0
2|2|4
$ bash work run --request request.json
note[repeated-submission]: nothing ran: this submission was run 4, which succeeded
status 0
2|2|4
$ bash work rerun --run 2 --allow-empty
status 0
0|0|5
