# Names and text stay what they are, whatever they mean to SQL or to YAML.
--- 50% of #1/flow.yaml
collections:
  odd/things:
    key: [/id]
    schema:
      type: object
      required: [id, when it was, "it's; a/b"]
      properties:
        id: {type: integer}
        when it was: {type: string, format: date-time}
        "it's; a/b": {type: string}
        a-b: {type: integer}
        a_b: {type: integer}
        order: {type: string, enum: [new, old]}
--- things.jsonl
{"id": 1, "when it was": "2016-12-31t23:59:60z", "it's; a/b": "*/ \"x\"", "a-b": 1, "a_b": 20, "order": "new"}
{"id": 2, "when it was": "2017-01-01T15:00:30+15:00", "it's; a/b": "*/ \"x\"", "a-b": 2, "a_b": 40}
--- odd.sql
SELECT "it's; a/b", window_end AS window_start, sum("a-b") AS "select", sum(a_b) AS "SELECT",
  max("order") AS "-- a: [b] #c
d", count() AS stop, '${it};
  -- two lines' AS "null" /* a comment;
collections: */
FROM tumble(things, "when it was", 1m)
WHERE "order" IS NOT 'older'
GROUP BY window_end, "it's; a/b"
$ flowsim compile --file odd.sql --source '50% of #1' --name odd/out --out a/b --input things=things.jsonl
odd.sql:1:1: warning[not-in-enum]: $order is never 'older'
    SELECT "it's; a/b", window_end AS window_start, sum("a-b") AS "select", sum(a_b) AS "SELECT",
    ^
  the schema of odd/things allows only "new", "old"
  hint: test for one of those, or add this one to the schema
wrote a/b/flow.yaml
wrote a/b/tables.sql
wrote a/b/arrive.sql
wrote a/b/timer.sql
on this input, it gives the same as the query: 1 row
$ grep flow.yaml a/b/flow.yaml; flowsim validate --source a/b --strict
  - "../../50%25%20of%20%231/flow.yaml"
0 errors, 0 warnings
$ flowsim preview --source a/b --input odd/things=things.jsonl --drain
{"-- a: [b] #c\nd":"new","SELECT":60,"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"it's; a/b":"*/ \"x\"","null":"${it};\n  -- two lines","select":3,"stop":2,"window_start":"2017-01-01T00:01:00.000Z","window_start_2":"2017-01-01T00:00:00.000Z"}
flowsim: note[clock-never-moved]: all 2 documents came at one instant, so the readDelay of timer never ran out between them
  hint: pass --time-field POINTER; for a dump of a collection, that is /_meta/uuid
