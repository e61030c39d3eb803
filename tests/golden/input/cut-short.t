# Wherever a line is cut, the error is at that line, whatever follows it.
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml
--- cut.sh
line='["t/in", {"id": "a", "tags": [1, {"b": true}]}]'
for ((kept = 1; kept < ${#line}; kept++)); do
  printf '%s\n' "$line" "${line:0:kept}" "$@" | flowsim preview --fixture - 2>&1 | grep -o '^<stdin>:[0-9]*'
done | uniq -c
$ bash cut.sh
     46 <stdin>:2
$ bash cut.sh '{"commit": true}'
     46 <stdin>:2
$ bash cut.sh '["t/in", {"id": "b"}]' '{"commit": true}'
     46 <stdin>:2
--- f.jsonl
["t/in", {"id": "a",
["t/in", {"id": "b"}]
$ flowsim preview --fixture f.jsonl
f.jsonl:1:1: error[bad-json]: this value is cut short
    ["t/in", {"id": "a",
    ^
  hint: close its brackets; if the file was being written, copy it again
[1]
$ echo '[{"id": "a"},' | flowsim preview --input t/in=-
<stdin>:1:2: error[bad-json]: the file ends after this, inside an array
    [{"id": "a"},
     ^
  hint: close the array; if the file was being written, copy it again
[1]
