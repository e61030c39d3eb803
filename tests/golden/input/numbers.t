# Integers are exact within 64 bits, signed or not, and floats beyond. The last duplicate wins.
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml
--- n.jsonl
{"id": "a", "n": [9007199254740993, -9223372036854775808, 18446744073709551615]}
{"id": "b", "n": [18446744073709551616, -9223372036854775809, 1.0]}
{"id": "c", "n": 1, "n": 2}
$ flowsim preview --input t/in=n.jsonl
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"a","n":[9007199254740993,-9223372036854775808,18446744073709551615]}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"b","n":[1.8446744073709552e19,-9.223372036854776e18,1.0]}
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"c","n":2}
$ echo '{"id": "a", "n": 1e999}' | flowsim preview --input t/in=-
<stdin>:1:22: error[bad-json]: this is not valid JSON: number overflow parsing '1e999'
    {"id": "a", "n": 1e999}
                         ^
  hint: carry such numbers as strings
[1]
