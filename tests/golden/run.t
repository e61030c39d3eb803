# The runner itself, with `echo` standing in for the binary.
--- bin/echo
#!/bin/sh
echo "$@"
--- run
python3 "$ROOT/tests/golden/run.py" bin/echo "$@"
--- case.t
\--- in/a.txt
one
\$ cd in; cat a.txt
\$ flowsim two >&2
> printf '[3]\n$ 4'; cat ../in/a.txt >/dev/null; exit 5
wrong
$ chmod +x bin/echo; sh run case.t
\--- case.t
+++ actual
@@ -1,6 +1,11 @@
 --- in/a.txt
 one
 $ cd in; cat a.txt
+one
 $ flowsim two >&2
 > printf '[3]\n$ 4'; cat ../in/a.txt >/dev/null; exit 5
-wrong
+two
+\[3]
+\$ 4
+[no newline]
+[5]
0 passed, 1 failed
[1]
$ sh run --record case.t >/dev/null; sh run case.t
1 passed, 0 failed
--- empty.t
# Nothing.
$ sh run --record empty.t missing.t
empty.t: there is no command
missing.t: [Errno 2] No such file or directory: 'missing.t'
0 passed, 2 failed
[1]
--- good.md
```console
\$ seq 5
1
...
5

\$ ./dev build
not run
\$ flowsim error: \
    wrapped; false
error: wrapped
[1]
\$ ./dev demo
...
preview --source specs/window --fixture fixtures/window.jsonl --trace --output table
```
--- bad.md
```console
\$ seq 3
1
...
2
\$ false
...
\$ echo 0 failed; false
0 failed
```
$ sh run good.md bad.md
\--- bad.md
+++ actual
@@ -1,10 +1,11 @@
 ```console
 $ seq 3
 1
-...
 2
+3
 $ false
-...
+[1]
 $ echo 0 failed; false
 0 failed
+[1]
 ```
1 passed, 1 failed
[1]
--- files.md
```console
\$ mkdir in && cd in
```
```text title="a.txt"
one
two
two
```
```diff title="a.txt"
 one
-two
+2
```
```console
\$ cat a.txt
one
2
two
```
$ sh run files.md
1 passed, 0 failed
$ sed '/^ one/d' files.md >twice.md; sed s/^-two/-six/ files.md >stale.md; sed 's/^ one/one/' files.md >bare.md
$ sed 's|"a.txt|"../../a.txt|' files.md >outside.md; sh run twice.md stale.md bare.md outside.md
twice.md: the edit to `a.txt` fits in 2 places
stale.md: the edit to `a.txt` fits in 0 places
bare.md: each line of the edit to `a.txt` must start with a space, `+` or `-`
outside.md: `../../a.txt` is outside the test's folder
0 passed, 4 failed
[1]
--- pipe.t
\$ false | cat
$ sh run pipe.t
\--- pipe.t
+++ actual
@@ -1 +1,2 @@
 $ false | cat
+[1]
0 passed, 1 failed
[1]
--- sanitizer.t
\$ echo overflow >"${ASAN_OPTIONS#*log_path=}.1"
$ sh run --record sanitizer.t
sanitizer.t: `echo overflow >"${ASAN_OPTIONS#*log_path=}.1"` set off a sanitizer:
overflow
0 passed, 1 failed
[1]
--- new.t
\# needs: new-sqlite
\$ true
--- old.md
\<!-- needs: old-sqlite -->
```console
\$ true
```
--- bin/echo
#!/bin/sh
echo 'flowsim 1.0 (SQLite 3.40.1)'
$ sh run new.t old.md
new.t: needs new-sqlite
1 passed, 0 failed, 1 skipped
[77]
$ CI=true sh run --may-skip new.t old.md
new.t: needs new-sqlite
1 passed, 1 failed
[1]
$ sed -i s/new-sqlite/sqlite/ new.t; sh run new.t
new.t: `sqlite` is not one of the needs: deno, pyright, pydantic, new-sqlite, old-sqlite
0 passed, 1 failed
[1]
