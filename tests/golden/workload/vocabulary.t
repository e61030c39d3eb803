# A task has all of stream SQL's functions. An index on the time does not change the order of arrival.
--- milk.yaml
name: milk
workflow: {data_windows: true}
policy: {Cron: {expression: "0 0 * * *"}}
tasks:
  - name: day
    sql: |
      SELECT :__window_start::date AS day, latest(cow) AS last_in, arg_max(cow, at) AS last_by_time,
             group_array(note:litres::int) AS litres
      FROM pails WHERE at >= :__window_start - 2h AND at < :__window_end
  - name: local
    settings: {time_zone: Asia/Tokyo}
    sql: SELECT '2025-05-01 08:00:00' + 1h = :__window_start AS is_start
--- pails.jsonl
{"at": "2025-05-01T18:00:00Z", "cow": "dot", "note": {"litres": 9}}
{"at": "2025-04-30T23:00:00Z", "cow": "fern", "note": {"litres": 4}}
{"at": "2025-05-01T06:00:00Z", "cow": "ivy", "note": {"litres": 7}}
{"at": "2025-04-30T06:00:00Z", "cow": "ivy", "note": {"litres": 1}}
$ flowsim workload backfill milk.yaml --input pails=pails.jsonl --from 2025-05-01 --to 2025-05-02 2>/dev/null | jq -c .row
{"day":"2025-05-01","last_in":"ivy","last_by_time":"dot","litres":[9,4,7]}
{"is_start":1}
