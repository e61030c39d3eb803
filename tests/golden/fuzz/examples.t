# No example gives a false alarm.
# needs: deno pydantic
$ cp -r "$ROOT/specs" .
$ for spec in specs/*/flow.yaml; do echo "$spec: $(flowsim fuzz --source $spec --runs 12 2>/dev/null)"; done
