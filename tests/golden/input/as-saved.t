# However a fixture was saved, it reads as the clean one does.
$ cp $ROOT/tests/golden/input/echo.yaml flow.yaml
--- f.jsonl
["t/in", {"id": "é🥐"}]
{"commit": true}
["t/in", {"id": "b"}]
$ flowsim preview --fixture f.jsonl --output pairs | tee expected
["t/echo",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"é🥐"}]
{"commit":true}
["t/echo",{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"b"}]
{"commit":true}
--- same.sh
flowsim preview --fixture - --output pairs | cmp - expected && echo same
$ { printf '\xef\xbb\xbf'; sed 's/$/\r/' f.jsonl; } | bash same.sh
same
$ sed 's/^/\xef\xbb\xbf/' f.jsonl | bash same.sh
same
$ { printf '\xff\xfe'; iconv -f UTF-8 -t UTF-16LE f.jsonl; } | bash same.sh
same
$ { printf '\xfe\xff'; iconv -f UTF-8 -t UTF-16BE f.jsonl; } | bash same.sh
same
$ sed G f.jsonl | bash same.sh
same
$ head -c -1 f.jsonl | bash same.sh
same
$ tr -d '\n' < f.jsonl | bash same.sh
same
$ python3 -m json.tool --json-lines < f.jsonl | bash same.sh
same
$ python3 -m json.tool --json-lines --indent 0 < f.jsonl | bash same.sh
same
--- old.json
[
  [["t/in", {"id": "é🥐"}]],
  [],
  [["t/in", {"id": "b"}]]
]
$ bash same.sh < old.json
same
$ flowsim preview --fixture /dev/null
flowsim: note[empty-input]: the input was empty
