# A line that means nothing is an error at that line.
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml
$ echo '{"commit": false}' | flowsim preview --fixture -
<stdin>:1:1: error[bad-fixture]: this is neither a commit nor a move of the clock
    {"commit": false}
    ^
  hint: a fixture line is ["collection", {…}], {"commit": true}, {"advance": "1h"} or {"at": "2024-06-01T10:00:00Z"}
[1]
$ echo '{"id": "a"}' | flowsim preview --fixture -
<stdin>:1:1: error[bad-fixture]: this is neither a commit nor a move of the clock
    {"id": "a"}
    ^
  hint: a fixture line is ["collection", {…}], {"commit": true}, {"advance": "1h"} or {"at": "2024-06-01T10:00:00Z"}; give bare documents to --input NAME=FILE, or make a fixture of them with `jq -c '["NAME", .]'`
[1]
$ echo '["t/in", 5]' | flowsim preview --fixture -
<stdin>:1:1: error[bad-fixture]: a document is an object, and this is a number
    ["t/in", 5]
    ^
  hint: a fixture line is ["collection", {…}], {"commit": true}, {"advance": "1h"} or {"at": "2024-06-01T10:00:00Z"}
[1]
$ echo '["t/in", {"id": "a",}]' | flowsim preview --fixture -
<stdin>:1:21: error[bad-json]: this is not valid JSON: unexpected '}'; expected string literal
    ["t/in", {"id": "a",}]
                        ^
  hint: JSON wants double quotes, no comments and no trailing commas
[1]
$ echo '["t/in", {"id": NaN}]' | flowsim preview --fixture -
<stdin>:1:17: error[bad-json]: this is not valid JSON: invalid literal
    ["t/in", {"id": NaN}]
                    ^
  hint: JSON has no NaN or Infinity: write null, or a string
[1]
$ echo '{"advance": "soon"}' | flowsim preview --fixture -
<stdin>:1:1: error[bad-duration]: `soon` is not a duration
    {"advance": "soon"}
    ^
  hint: write numbers with units, such as 45s, 90m, 1h30m or 7d
[1]
$ echo '{"advance": "-1h"}' | flowsim preview --fixture -
<stdin>:1:1: error[bad-duration]: `-1h` is not a duration
    {"advance": "-1h"}
    ^
  hint: write numbers with units, such as 45s, 90m, 1h30m or 7d
[1]
$ echo '{"at": "2025-02-30"}' | flowsim preview --fixture -
<stdin>:1:1: error[bad-instant]: `2025-02-30` is not an instant
    {"at": "2025-02-30"}
    ^
  hint: write it as 2024-06-01T10:00:00Z, as 2024-06-01, or as Unix seconds
[1]
$ echo '{"commit": true, "at": 0, "advance": "1h"}' | flowsim preview --fixture -
<stdin>:1:1: error[bad-fixture]: a line moves the clock by `advance` or by `at`, not both
    {"commit": true, "at": 0, "advance": "1h"}
    ^
  hint: a fixture line is ["collection", {…}], {"commit": true}, {"advance": "1h"} or {"at": "2024-06-01T10:00:00Z"}
[1]
$ echo '[{"at": 0}, ["t/in", {"id": "a"}]]' | flowsim preview --fixture -
<stdin>:1:1: error[bad-fixture]: a fixture is not one array of its lines
    [{"at": 0}, ["t/in", {"id": "a"}]]
    ^
  hint: unwrap it with `jq -c '.[]'`; give bare documents to --input NAME=FILE
[1]
$ echo '[["t/in", {"id": "a"}], {"commit": true}]' | flowsim preview --fixture -
<stdin>:1:2: error[bad-fixture]: a fixture is not one array of its lines
    [["t/in", {"id": "a"}], {"commit": true}]
     ^
  hint: unwrap it with `jq -c '.[]'`; give bare documents to --input NAME=FILE
[1]
$ printf '["t/in", {"id": "caf\xe9"}]\n' | flowsim preview --fixture - 2>&1 | sed -n 1p
<stdin>:1:21: error[bad-encoding]: this byte is not UTF-8 text
[1]
$ echo '["t/in", {"id": "a"}]' | flowsim preview --input t/in=-
<stdin>:1:2: error[not-a-document]: a document is an object, and this is a string
    ["t/in", {"id": "a"}]
     ^
  hint: --input takes bare documents; give lines of [collection, document] to --fixture
[1]
--- array.json
[
  {"id": "a"},
  {"id": "b"}
  {"id": "c"}
]
$ flowsim preview --input t/in=array.json
array.json:4:3: error[bad-json]: a `,` or a `]` must come before this
      {"id": "c"}
      ^
[1]
$ flowsim preview --fixture .
flowsim: error[unreadable-file]: cannot read .: is a directory
[1]
