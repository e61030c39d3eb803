# No example gives a false alarm.
# needs: deno pydantic
$ cp -r "$ROOT/specs" .
$ for spec in specs/*/flow.yaml; do echo "$spec: $(flowsim fuzz --source $spec --runs 12 2>/dev/null)"; done
specs/aggregate/flow.yaml: 12 histories, 0 findings
specs/carts/flow.yaml: 12 histories, 0 findings
specs/cdc/flow.yaml: 12 histories, 0 findings
specs/join/flow.yaml: 12 histories, 0 findings
specs/ledger/flow.yaml: 12 histories, 0 findings
specs/loans/flow.yaml: 12 histories, 0 findings
specs/rate-limit/flow.yaml: 12 histories, 0 findings
specs/sessions/flow.yaml: 12 histories, 0 findings
specs/timeout/flow.yaml: 12 histories, 0 findings
specs/window/flow.yaml: 12 histories, 0 findings
