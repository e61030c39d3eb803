# A task that reads `_tp_time` fails if the rows that it would come from were given no time.
--- try
# Runs the SQL as the second task, after one that passes the rows of `trips` on.
cat > w.yaml <<END
name: w
workflow: {data_windows: true}
tasks: [{name: passed, sql: SELECT * FROM trips}, {name: t, sql: "$1"}]
END
flowsim workload run w.yaml --window-start 2025-05-01 --window-end 2025-05-02 "${@:2}" 2>&1 | grep -o 'error\[.*\|"n":[0-9]*'
--- trips.jsonl
{"at": "2025-05-01T09:00:00Z", "boat": "tern"}
--- boats.jsonl
{"boat": "tern"}
--- set.jsonl
{"at": "2025-05-01T09:00:00Z"}
["trips", {}]
$ bash try 'SELECT count() AS n FROM trips WHERE _tp_time >= :__window_start' --input trips=trips.jsonl --allow-empty
error[clock-never-moved]: this reads the clock, which never moved for the rows of `trips`
$ bash try 'SELECT count() AS n FROM trips WHERE _tp_time >= :__window_start' --fixture set.jsonl
"n":1
$ sed s/at/_tp_time/ trips.jsonl | bash try 'SELECT count() AS n FROM trips WHERE _tp_time >= :__window_start' --input trips=-
"n":1
$ bash try 'SELECT count() AS n FROM passed GROUP BY date(_tp_time)' --input trips=trips.jsonl
error[clock-never-moved]: this reads the clock, which never moved for the rows of `trips`
$ bash try 'SELECT count() AS n FROM (SELECT at AS _tp_time FROM trips) WHERE _tp_time >= :__window_start' --input trips=trips.jsonl
"n":1
$ for table in t b; do
>   bash try "SELECT count() AS n FROM trips t JOIN boats b USING (boat) WHERE $table._tp_time >= :__window_start" \
>     --input trips=<(sed s/at\"/_tp_time\"/ trips.jsonl) --input boats=boats.jsonl
> done
"n":1
error[clock-never-moved]: this reads the clock, which never moved for the rows of `boats`
