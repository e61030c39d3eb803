# One file in the way, even a link to nowhere, and nothing is written.
--- taken/tables.sql
-- mine
$ flowsim init taken
flowsim: error[file-exists]: taken/tables.sql exists, so nothing was written
  hint: move it away, or use another folder
[1]
$ ls taken; cat taken/tables.sql
tables.sql
-- mine
$ mkdir linked && ln -s nowhere linked/flow.yaml && flowsim init linked
flowsim: error[file-exists]: linked/flow.yaml exists, so nothing was written
  hint: move it away, or use another folder
[1]
$ flowsim init taken/tables.sql
flowsim: error[write-failed]: cannot write taken/tables.sql: not a directory
[1]
$ flowsim init --template sliding
flowsim: error[usage]: --template: `sliding` is not one of window, stateful, aggregate, cdc, typescript, python
  hint: see `flowsim init --help`
[2]
