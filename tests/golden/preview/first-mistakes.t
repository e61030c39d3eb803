# What a new user gets wrong with a dump of a collection, and what each command then says.
--- flow.yaml
collections:
  farm/barn/yields:
    key: [/id]
    schema: {type: object, required: [id, litres], properties: {id: {type: integer}, litres: {type: number}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: copy, source: farm/barn/milkings, shuffle: any, lambda: copy.sql}
        - {name: later, source: farm/barn/milkings, shuffle: any, readDelay: 1h, lambda: SELECT 1 WHERE false;}
--- copy.sql
SELECT $id, $litre AS litres;
--- dump.jsonl
{"id": 1, "litres": 9, "at": "2025-04-01T05:00:00Z"}
{"id": 2, "litres": 11, "at": "2025-04-01T17:00:00Z"}
$ for words in lint 'catalog publish' '--source . test' '--version test' 'validate flow.yaml' 'preview dump.jsonl' \
>   'query copy.sql' 'preview --time-field at' 'test --source elsewhere.yaml'; do flowsim $words; done
flowsim: error[usage]: there is no command `lint`
  hint: did you mean `flowsim validate`?
flowsim: error[usage]: there is no command `publish`
  hint: flowctl publishes, and can take what `flowsim bundle` prints
flowsim: error[usage]: there is no flag --source
  hint: a command's flags come after its name
flowsim: error[usage]: the command `test` must come before its flags
  hint: see `flowsim --help`
flowsim: error[usage]: `flow.yaml` was not expected
  hint: write --source flow.yaml
flowsim: error[usage]: `dump.jsonl` was not expected
  hint: write --fixture dump.jsonl, or for bare documents --input NAME=dump.jsonl
flowsim: error[usage]: `copy.sql` is a file, and not SQL
  hint: write --file copy.sql
flowsim: error[usage]: --time-field: `at` is not a JSON pointer, such as /created_at
  hint: did you mean `/at`?
flowsim: error[missing-file]: cannot read elsewhere.yaml: no such file or directory
  hint: name the catalog with --source PATH, or start one with `flowsim init`
[1]
$ flowsim --log-json --default-data-plane=x --profile work test
0 passed, 0 failed
flowsim: error[no-tests]: no test ran
  hint: write one under `tests`, or try `flowsim fuzz`, which needs none
[1]
$ flowsim preview --input milkings=dump.jsonl
flowsim: error[unknown-collection]: the catalog neither defines nor reads milkings
  hint: did you mean `farm/barn/milkings`?
[1]
$ flowsim diff --baseline main --input farm/barn/milkings=dump.jsonl
flowsim: error[bad-baseline]: cannot compare with the baseline main
  cannot read main: no such file or directory
  hint: check the path; for a branch, a tag or a commit, write git:main
[1]
$ printf '\037\213\010\t,\n\t,' | flowsim preview --input farm/barn/milkings=-
<stdin>:1:1: error[bad-encoding]: this file is compressed
    \u001f\x8b\u0008 ,
    ^
  hint: decompress it first
[1]
$ echo '{"id": 1, "litres": NaN}' | flowsim preview --input farm/barn/milkings=-
<stdin>:1:21: error[bad-json]: this is not valid JSON: invalid literal
    {"id": 1, "litres": NaN}
                        ^
  hint: JSON has no NaN or Infinity: write null, or a string
[1]
$ printf '// Mine.\n{"collections": {}}\n' > noted.json; flowsim validate --source noted.json
noted.json:1:1: error[bad-yaml]: `//` does not start a comment here
    // Mine.
    ^
  hint: JSON has no comments, and those of YAML start with `#`
1 error, 0 warnings
[1]
$ flowsim preview --input farm/barn/milkings=dump.jsonl
copy.sql:1:1: error[schema-violation]: /litres is null, but must be a number
    SELECT $id, $litre AS litres;
    ^
  schema: flow.yaml:4
  in statement 1 of the lambda
  $litre was NULL, since the document read has no /litre
  in farm/barn/yields, transform copy, at 1970-01-01T00:00:00Z
  the document comes from dump.jsonl:1
  hint: change the value, or the schema if the value is right
[1]
$ flowsim generate --input farm/barn/milkings=dump.jsonl > /dev/null
copy.sql:1:13: warning[parameter-never-bound]: no document of farm/barn/milkings has /litre, so $litre would always be NULL
    SELECT $id, $litre AS litres;
                ^
  the stand-in declares it all the same: if it is misspelt, remove it there too
  hint: did you mean `litres`?
$ echo 'SELECT $id, $litres;' > copy.sql; flowsim preview --input farm/barn/milkings=dump.jsonl --drain > /dev/null
flowsim: note[clock-never-moved]: all 2 documents came at one instant, so the readDelay of later never ran out between them
  hint: pass --time-field POINTER; for a dump of a collection, that is /_meta/uuid
$ flowsim preview --input farm/barn/milkings=dump.jsonl --drain --time-field /at --debug-port 80 > /dev/null
$ : > copy.sql; flowsim preview --input farm/barn/milkings=dump.jsonl --drain --time-field /at --seed-state copy.sql
flowsim: warning[empty-sql]: copy.sql has no statement
  hint: write its SQL, or leave out --seed-state
flow.yaml:8:74: warning[empty-sql]: the lambda of copy has no statement
            - {name: copy, source: farm/barn/milkings, shuffle: any, lambda: copy.sql}
                                                                             ^
  hint: write its SQL, or disable the transform
