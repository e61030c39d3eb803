#!/bin/bash
# each.sh CODE FILE: validates with each line of standard input as FILE, and says if CODE was given.
while IFS= read -r text; do
  printf '%s\n' "$text" >"$2"
  if ! report=$(flowsim validate 2>&1); then
    echo "$report"
  elif [[ $report == *"[$1]"* ]]; then
    echo "warns  ${text:0:90}"
  else
    echo "quiet  ${text:0:90}"
  fi
done
