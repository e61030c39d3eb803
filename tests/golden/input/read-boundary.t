# Input is read 64 KiB at a time. A value may cross that boundary at any byte.
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml
--- slide.py
import subprocess

value = '["t/in",\n {"id": "é\\"🥐"}]\r\n'
for encoding, width in ("utf-8", 1), ("utf-16", 2):
    outputs = set()
    for inside in range(len(value.encode()) + 1):
        with open("f.jsonl", "wb") as file:
            file.write(("\n" * (65536 // width - inside) + value).encode(encoding))
        outputs.add(subprocess.check_output(["flowsim", "preview", "--fixture", "f.jsonl"]).decode())
    print(encoding, *outputs, end="")
$ python3 slide.py
utf-8 {"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"é\"🥐"}
utf-16 {"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"é\"🥐"}
$ printf '{"id": "%0200000d"}' 0 | flowsim preview --input t/in=- | grep -o '"0*"' | wc -c
200003
$ { seq -f '{"id": "%g"}' 20000; echo '{"id": }'; } > long.jsonl && flowsim preview --input t/in=long.jsonl > /dev/null
long.jsonl:20001:8: error[bad-json]: this is not valid JSON: unexpected '}'; expected '[', '{', or a literal
    {"id": }
           ^
  hint: JSON wants double quotes, no comments and no trailing commas
[1]
