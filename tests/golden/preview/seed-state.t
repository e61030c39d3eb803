# --seed-state runs after the migrations, even if no input arrives.
$ cp $ROOT/tests/golden/preview/tally.yaml flow.yaml
--- f.jsonl
["bake/sales", {"id": "rye", "n": 1}]
--- seed.sql
INSERT INTO sales VALUES (41, 'bun', 3);
$ flowsim preview --fixture f.jsonl --seed-state seed.sql --dump-state
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":1}
{"row":{"id":"bun","n":3,"seq":41},"shard":0,"state":"bake/tally","table":"sales"}
{"row":{"id":"rye","n":1,"seq":42},"shard":0,"state":"bake/tally","table":"sales"}
--- bad.sql
INSERT INTO sale VALUES (1);
$ flowsim preview --fixture /dev/null --seed-state bad.sql
bad.sql:1:13: error[sql-error]: no such table: sale
    INSERT INTO sale VALUES (1);
                ^
  hint: check its spelling, or create it in a migration
[1]
