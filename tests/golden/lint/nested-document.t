# Only the first three statements nest the document by accident.
$ cp "$ROOT/tests/golden/lint/meals.yaml" .
--- flow.yaml
import: [meals.yaml]
collections:
  zoo/diary:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties: {id: {type: string}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: copy, source: zoo/meals, shuffle: any, lambda: copy.sql}
--- copy.sql
SELECT $flow_document;
SELECT * FROM (SELECT $id AS id, :flow_document);
SELECT $id, ($flow_document) -- as it came
WHERE $grams > 0;
SELECT $id, $flow_document AS flow_document;
SELECT json($flow_document);
SELECT $id WHERE $flow_document ->> 'pen' = 'otters';
$ flowsim validate --strict
copy.sql:1:1: warning[nested-document]: $flow_document is published under the property flow_document, not as the document
    SELECT $flow_document;
    ^
  hint: select json($flow_document) alone to pass it on, or name the column with AS
copy.sql:2:1: warning[nested-document]: :flow_document is published under the property flow_document, not as the document
    SELECT * FROM (SELECT $id AS id, :flow_document);
    ^
  hint: select json(:flow_document) alone to pass it on, or name the column with AS
copy.sql:3:1: warning[nested-document]: $flow_document is published under the property flow_document, not as the document
    SELECT $id, ($flow_document) -- as it came
    ^
  hint: select json($flow_document) alone to pass it on, or name the column with AS
0 errors, 3 warnings
[1]
