# SQLite's meaning stays, with a warning where Proton's is another.
--- jars.jsonl
{"at": 10, "jam": "Plum", "kg": 2, "lids": [1, 2]}
{"at": 70, "jam": "plum", "kg": 3.5}
--- warned
while read -r sql; do
  flowsim query "$sql" --input jars=jars.jsonl 2>&1 | grep '^<query>' || echo same
done
--- differ.sql
SELECT lower(jam) AS jam, count() FROM jars GROUP BY jam
SELECT jam, kg FROM jars GROUP BY jam
SELECT jam FROM jars WHERE jam NOT LIKE 'p%'
SELECT count_if(jam LIKE '!p_um' ESCAPE '!') FROM tumble(jars, at, 1m) GROUP BY window_end
SELECT kg % 2 FROM jars
SELECT log(kg) FROM jars
SELECT length(lids) FROM jars
SELECT length(group_array(kg)) FROM jars
SELECT sum(kg) AS kg FROM tumble(jars, at, 1m) GROUP BY window_end ORDER BY kg DESC LIMIT 1
--- agree.sql
SELECT lower(jam) AS jam, count() FROM tumble(jars, at, 1m) GROUP BY window_end, jam
SELECT jam AS jam, upper(jam), sum(kg) AS kg FROM jars GROUP BY jam ORDER BY kg
SELECT jam LIKE '_lum', jam LIKE 'X%', at % 7, 4.0 % 3, log10(kg), length(jam) FROM jars
SELECT sum(kg) AS kg FROM tumble(jars, at, 1m) GROUP BY window_end ORDER BY window_end, kg DESC LIMIT 1
--- flow.sim.yaml
collections:
  pantry/plums:
    key: [/window_end]
    schema: {type: object, required: [window_end], properties: {window_end: {type: string}}}
    derive:
      using:
        stream:
          query: SELECT window_end, count_if(jam LIKE 'p%') AS n FROM tumble(jars, at, 1h) GROUP BY 1
      transforms: [{name: jars, source: pantry/jars}]
--- flow.yaml
collections:
  pantry/jars:
    key: [/at]
    schema: {type: object, required: [at], properties: {at: {type: integer}}}
$ sh warned < differ.sql
<query>:1:54: warning[dialect-differs]: `jam` is the column here, and would be the alias in Proton
<query>:1:13: warning[dialect-differs]: `kg` is neither grouped nor aggregated, so it is some row's; Proton refuses it
<query>:1:28: warning[dialect-differs]: this LIKE matched only by ignoring case, which Proton's does not
<query>:1:17: warning[dialect-differs]: this LIKE matched only by ignoring case, which Proton's does not
<query>:1:8: warning[dialect-differs]: % cut off a fraction, which Proton's keeps
<query>:1:8: warning[dialect-differs]: log is to base 10 here, and to base e in Proton
<query>:1:8: warning[dialect-differs]: this counts the characters of an array's JSON, and Proton its items
<query>:1:8: warning[dialect-differs]: this counts the characters of an array's JSON, and Proton its items
<query>:1:85: warning[dialect-differs]: ORDER BY sorts within each window, so this LIMIT keeps rows of the first windows
$ sh warned < agree.sql
same
same
same
same
$ flowsim preview --input pantry/jars=jars.jsonl --drain --output table
window_end                n
------------------------  -
1970-01-01T01:00:00.000Z  2
flow.sim.yaml:8:46: warning[dialect-differs]: this LIKE matched only by ignoring case, which Proton's does not
              query: SELECT window_end, count_if(jam LIKE 'p%') AS n FROM tumble(jars, at, 1h) GROUP BY 1
                                                 ^
  hint: to mind case, use GLOB; to ignore it in both, compare lower(…) with a lower-case pattern
$ flowsim query "SELECT log(100) AS n, count(lid) AS lids FROM jars" --input jars=jars.jsonl \
>   --allow dialect-differs --allow column-never-seen
{"n":2.0,"lids":0}
$ flowsim query "SELECT 1" --allow bad-query 2>&1 | sed -n 1p
flowsim: error[usage]: --allow: `bad-query` is not the code of a warning or a note
[2]
