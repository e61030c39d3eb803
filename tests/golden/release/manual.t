# man/ and completions/ are fresh. To refresh them, run build/write_manual at the root.
$ "$(dirname "$(realpath "$(command -v flowsim)")")/write_manual"
$ diff -r man "$ROOT/man" && diff -r completions "$ROOT/completions"
$ mandoc -T lint -W warning man/*.1
$ flowsim completions zsh | diff - completions/_flowsim
