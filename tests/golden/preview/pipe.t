# A pipe is answered at each commit, while it is still open. --timeout ends a silent one.
$ cp $ROOT/tests/golden/preview/tally.yaml flow.yaml
--- talk.sh
mkfifo questions answers
flowsim preview --fixture - < questions > answers &
exec 3> questions 4< answers
for n in 1 2; do
  echo '["bake/sales", {"id": "rye", "n": '$n'}]' >&3
  echo '{"commit": true}' >&3
  read -r -t 60 answer <&4 && echo "answer $n: $answer"
done
exec 3>&-
wait $!
$ bash talk.sh
answer 1: {"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":1}
answer 2: {"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"rye","n":2}
--- f.jsonl
["bake/sales", {"id": "bun", "n": 3}]
$ mkfifo open && exec 3<> open && cat f.jsonl >&3 && flowsim preview --fixture open --timeout 50ms
{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},"id":"bun","n":3}
flowsim: note[input-timeout]: no input came within --timeout
$ mkfifo unwritten && flowsim preview --fixture unwritten --timeout 50ms
flowsim: note[input-timeout]: no input came within --timeout
$ flowsim preview --fixture - --input bake/sales=-
flowsim: error[usage]: --input: standard input can be read only once
  hint: see `flowsim preview --help`
[2]
