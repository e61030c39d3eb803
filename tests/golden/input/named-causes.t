# What cannot be seen in a file is named, and nothing is passed over for it.
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml; echo '["t/in", {"id": "a"}]' > f.jsonl
--- why
flowsim "$@" 2>&1 | grep -v '^    '
$ gzip -n < f.jsonl | bash why preview --fixture -
<stdin>:1:1: error[bad-encoding]: this file is compressed
  hint: decompress it first
$ { cat f.jsonl; printf '\0\0\0'; } | bash why preview --fixture -
<stdin>:2:1: error[bad-encoding]: this is a NUL byte, which no UTF-8 text has
  hint: if the file is UTF-32, or UTF-16 without a byte order mark, save it as UTF-8; otherwise it is damaged
$ { cat f.jsonl; printf '\032'; } | bash why preview --fixture -
<stdin>:2:1: error[bad-json]: this is not valid JSON: invalid literal
  column 1 holds a Ctrl-Z
  hint: JSON wants double quotes, no comments and no trailing commas
$ echo '["t/in", {“id”: "a"}]' | bash why preview --fixture -
<stdin>:1:11: error[bad-json]: this is not valid JSON: invalid literal
  column 11 holds a curly quote
  hint: JSON wants double quotes, no comments and no trailing commas
$ echo '{"commit": true, "advnce": "1h"}' | bash why preview --fixture -
<stdin>:1:1: error[bad-fixture]: `advnce` would not move the clock
  hint: a fixture line is ["collection", {…}], {"commit": true}, {"advance": "1h"} or {"at": "2024-06-01T10:00:00Z"}
$ sed 's/^  /\xc2\xa0\xc2\xa0/' flow.yaml > pasted.yaml; bash why validate --source pasted.yaml
pasted.yaml:3:1: error[bad-yaml]: this line is not indented with plain spaces
  column 1 holds a no-break space
  hint: retype its indentation, or quote the key if this is part of it
1 error, 0 warnings
$ printf 'tests: {}\n\357\273\277collections: {}\n' > joined.yaml; bash why validate --source joined.yaml
joined.yaml:2:1: error[unknown-key]: a catalog has no key `﻿collections`
  column 1 holds a byte order mark
  hint: did you mean `collections`?
1 error, 0 warnings
$ sed 's/SELECT.*/my echo.sql/' flow.yaml > spaced.yaml; bash why test --source spaced.yaml
spaced.yaml:12:30: error[missing-semicolon]: this statement is not finished
  hint: text with a space or a backslash is SQL, not a path; write those as %20 and /
$ printf -- '-- seed\rCREATE TABLE t (x);\r' > seed.sql; bash why preview --fixture f.jsonl --seed-state seed.sql
seed.sql:1:1: error[sql-error]: this comment runs on past a carriage return
  hint: end lines with LF or CRLF
$ printf 'CREATE TABLE t (x);\357\273\277' > seed.sql; bash why preview --fixture f.jsonl --seed-state seed.sql
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"a"}
$ ln -s moved.yaml flow.sim.yaml; bash why test; rm flow.sim.yaml
flowsim: error[missing-file]: cannot read flow.sim.yaml: no such file or directory
$ echo '# Nothing yet.' > flow.sim.yaml; flowsim generate --fixture f.jsonl >/dev/null; head -n 3 flow.sim.yaml
# Nothing yet.
collections:
  t/in:
$ printf '{"id": "a"}\n{"id": "b"}\n' > lines.json
$ echo 'tests: {t/t: [ingest: {collection: t/in, documents: lines.json}]}' > flow.sim.yaml; bash why test
lines.json:2:1: error[bad-yaml]: a second value starts here, and this file holds only one
  hint: put JSON lines in one array, as `jq -s .` does
$ printf '[{"id": "a", "n": 1 // why\n}]' > lines.json; bash why test
lines.json:1:21: error[bad-yaml]: Flow would read this comment as data
  hint: remove it: JSON has no comments
$ rm flow.sim.yaml; bash why preview --fixture /dev/null
flowsim: note[empty-input]: the input was empty
