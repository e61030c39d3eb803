# Each window's run takes steps for its own rows only, through an alias and through a join.
--- w.yaml
name: w
workflow: {data_windows: true}
policy: {Interval: {every: 10s}}
tasks:
  - name: aliased
    sql: |
      WITH c AS (SELECT t AS at FROM s)
      SELECT count() AS n FROM c WHERE at >= :__window_start AND at < :__window_end
  - name: joined
    sql: |
      SELECT count() AS n FROM s a JOIN s b ON a.k = b.k
      WHERE a.t >= :__window_start AND a.t < :__window_end
$ seq 0 9999 | jq -c '{t: ., k: .}' > s.jsonl
$ flowsim workload backfill w.yaml --input s=s.jsonl --from 0 --to 20 --max-steps 100 | jq -c '[.task, .row.n]'
["aliased",10]
["joined",10]
["aliased",10]
["joined",10]
