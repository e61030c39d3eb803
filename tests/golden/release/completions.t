# Each shell completes commands, flags, their values and a catalog's names.
--- bash.sh
source <(flowsim completions bash)
COMP_WORDS=(flowsim "$@") COMP_CWORD=$#
_flowsim
echo "${COMPREPLY[@]}"
--- fish.sh
fish --no-config -c 'flowsim completions fish | source; complete -C "flowsim $argv"' -- "$1" | cut -f1 | xargs
--- zsh.sh
# Completion needs a terminal. Tab finishes the line, and Ctrl-T shows it.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'autoload compinit; compinit -uD; source <(flowsim completions zsh); echo RE""ADY'
zpty -w shell 'show() { print -r -- $BUFFER > line; echo SHO""WN }; zle -N show; bindkey "^T" show; echo BO""UND'
zpty -r shell seen '*BOUND*'
zpty -w -n shell "flowsim $1"$'\t\x14'
zpty -r shell seen '*SHOWN*'
zpty -d shell
echo $(<line)
--- hostile.yaml
tests:
  a/fine: []
  $(touch run): []
$ cp -r "$ROOT/specs/window" .
$ bash bash.sh w; bash bash.sh workload r; bash bash.sh preview --fi; bash bash.sh query --output ''
workload
run rerun runs
--fixture
jsonl table csv
$ bash bash.sh preview --source win; bash bash.sh preview --source = window --name ''; bash bash.sh catalog test --source window post/tests/d
window
post/depot-load
post/tests/depots-count-apart
$ sh fish.sh 'workload r'; sh fish.sh 'preview --fix'; sh fish.sh 'query --output '; sh fish.sh 'preview --source win'
rerun run runs
--fixture
csv jsonl table
window/
$ sh fish.sh 'preview --source=window --name '; sh fish.sh 'catalog test --source window post/tests/d'
post/depot-load
post/tests/depots-count-apart
$ zsh zsh.sh 'workload ba'; zsh zsh.sh 'query --output c'; zsh zsh.sh 'preview --source window --name '
flowsim workload backfill
flowsim query --output csv
flowsim preview --source window --name post/depot-load
$ zsh zsh.sh 'catalog test --source window post/tests/d'
flowsim catalog test --source window post/tests/depots-count-apart
$ bash bash.sh query --input s = hos; sh fish.sh 'query --input s=hos'; zsh zsh.sh 'query --input s=hos'
hostile.yaml
s=hostile.yaml
flowsim query --input s=hostile.yaml
$ bash bash.sh test --source hostile.yaml ''; ls run*
a/fine
ls: cannot access 'run*': No such file or directory
[2]
$ flowsim completions
flowsim: error[usage]: name one of bash, zsh and fish, or pass --names
[2]
