# Size and nesting are allowed up to their limits exactly. A pair adds no nesting.
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml
$ echo '{"id": "123456789"}' | flowsim preview --input t/in=- --max-document 19
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"123456789"}
$ echo '{"id": "123456789"}' | flowsim preview --input t/in=- --max-document 18
<stdin>:1:1: error[document-limit]: this value is over the limit of 18B
    {"id": "123456789"}
    ^
  hint: check that its brackets close, or raise --max-document
[1]
--- nest.py
import sys

arrays = int(sys.argv[1]) - 1
print('["t/in", {"id": "a", "deep": ' + "[" * arrays + "]" * arrays + "}]")
$ python3 nest.py 128 | flowsim preview --fixture - | tr -cd [ | wc -c
127
$ python3 nest.py 129 | flowsim preview --fixture - 2>&1 | sed -n 1p
<stdin>:1:157: error[nesting-limit]: this value nests deeper than the limit of 128
[1]
$ python3 nest.py 1000000 | flowsim preview --fixture - 2>&1 | sed -n 1p
<stdin>:1:157: error[nesting-limit]: this value nests deeper than the limit of 128
[1]
