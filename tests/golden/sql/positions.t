# An error points into the SQL file, or into the YAML scalar of any style.
--- flow.yaml
collections:
  zoo/in:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties:
        id: {type: integer}
        name: {type: string}
  zoo/out:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: file
          source: zoo/in
          shuffle: any
          lambda: read.sql
        - name: plain
          source: zoo/in
          shuffle: any
          lambda: SELECT $id,
            in_plain;
        - name: single
          source: zoo/in
          shuffle: any
          lambda: 'SELECT ''a'', in_single;'
        - name: double
          source: zoo/in
          shuffle: any
          lambda: "SELECT \"id\"\n\tFROM in_double;"
        - name: literal
          source: zoo/in
          shuffle: any
          lambda: |
            SELECT 1;

              SELECT $in_literal;
        - name: folded
          source: zoo/in
          shuffle: any
          lambda: >-
            SELECT 1,
            2 FROM in_folded;
        - name: unfinished
          source: zoo/in
          shuffle: any
          lambda: SELECT 1
        - name: comment
          source: zoo/in
          shuffle: any
          lambda: |
            SELECT 1; -- done
--- read.sql
-- One; two.
SELECT 'é' FROM WHERE;
$ flowsim validate
flow.yaml:24:13: error[sql-error]: no such column: in_plain
                in_plain;
                ^
  hint: check its spelling; a field of the source document is written with `$` in front
flow.yaml:28:34: error[sql-error]: no such column: in_single
              lambda: 'SELECT ''a'', in_single;'
                                     ^
  hint: check its spelling; a field of the source document is written with `$` in front
flow.yaml:32:42: error[sql-error]: no such table: in_double
              lambda: "SELECT \"id\"\n\tFROM in_double;"
                                             ^
  hint: check its spelling, or create it in a migration
flow.yaml:39:22: error[unknown-parameter]: $in_literal is not a field of zoo/in
                  SELECT $in_literal;
                         ^
  hint: did you mean $name? Otherwise declare it in the source's schema
flow.yaml:45:20: error[sql-error]: no such table: in_folded
                2 FROM in_folded;
                       ^
  hint: check its spelling, or create it in a migration
flow.yaml:49:27: error[missing-semicolon]: this statement is not finished
              lambda: SELECT 1
                              ^
  hint: Flow wants a `;` after every statement, the last one included
flow.yaml:54:23: error[missing-semicolon]: Flow allows no comment after the last statement
                SELECT 1; -- done
                          ^
  hint: move the comment above the statement
read.sql:2:17: error[sql-error]: near "WHERE": syntax error
    SELECT 'é' FROM WHERE;
                    ^
8 errors, 0 warnings
[1]
