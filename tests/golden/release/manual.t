# The generated files are fresh. To refresh them, run build/write_manual at the root.
$ "$(dirname "$(realpath "$(command -v flowsim)")")/write_manual"
$ diff -r man "$ROOT/man" && diff -r completions "$ROOT/completions"
$ diff docs/codes.md "$ROOT/docs/codes.md"
$ diff docs/stream-functions.md "$ROOT/docs/stream-functions.md"
$ mandoc -T lint -W warning man/*.1
$ flowsim completions zsh | diff - completions/_flowsim
