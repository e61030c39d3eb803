# Only the first statement sends an integer where a boolean must go.
$ cp "$ROOT/tests/golden/lint/meals.yaml" .
--- flow.yaml
import: [meals.yaml]
collections:
  zoo/diary:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties: {id: {type: string}, heavy: {type: [boolean, "null"]}, loose: {type: [boolean, integer]}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: weigh, source: zoo/meals, shuffle: any, lambda: weigh.sql}
--- weigh.sql
SELECT $id, $grams > 900 AS heavy;
SELECT $id, NULL AS heavy, $grams > 900 AS loose;
SELECT json_object('id', $id, 'heavy', json(iif($grams > 900, 'true', 'false')));
$ flowsim validate --strict
weigh.sql:1:1: warning[boolean-as-integer]: heavy must be a boolean, but a column gives 1 or 0
    SELECT $id, $grams > 900 AS heavy;
    ^
  hint: build the document as JSON: json_object('heavy', json(iif(…, 'true', 'false')), …)
0 errors, 1 warning
[1]
