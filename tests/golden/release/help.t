# `flowsim help` explains the program, a command or a code.
$ diff <(flowsim help) <(flowsim --help)
$ diff <(flowsim help workload run) <(flowsim workload run --help)
$ flowsim help full-scan
full-scan (warning)

A statement may visit every row of a growing table for each document. Add an
index in a new migration, or keep a running total.

To silence the warning in `validate`, use either of:
  --allow full-scan
  # flowsim: allow full-scan
$ flowsim help unsupported-derivation
unsupported-derivation (error or note)

flowsim cannot run this kind of derivation, or this machine lacks Deno or Python
with pydantic. Install the runtime, or run it with flowctl and give its output
to flowsim as input.
$ flowsim help codes | sed -n '1p;$p'
Files and the command line:
`flowsim help CODE` explains one.
$ flowsim help codes | grep -o -w reads-clock
reads-clock
$ flowsim help ful-scan
flowsim: error[usage]: there is no command or code `ful-scan`
  hint: did you mean `full-scan`?
[2]
$ flowsim help workload rnu
flowsim: error[usage]: there is no command or code `workload rnu`
  hint: did you mean `workload run`?
[2]
$ flowsim help publish
flowsim: error[usage]: there is no command or code `publish`
  hint: try not-publishable
[2]
$ flowsim help zebra-crossing
flowsim: error[usage]: there is no command or code `zebra-crossing`
  hint: `flowsim help` lists the commands, and `flowsim help codes` the codes
[2]
$ flowsim completions --names topics | grep -x -e preview -e codes -e full-scan
preview
codes
full-scan
$ flowsim --help | sed -n 's/^  \([a-z]\{1,\}\)  .*/\1/p; /:$/p' | xargs
Flow derivations: init generate validate preview test fuzz diff bundle Stream SQL and workloads: query compile workload Help: help completions As in flowctl: catalog raw Options: Examples:
$ flowsim preview --help | grep ':$' | grep -v '^ ' | xargs -d '\n'
Options: Input: The clock: Output: State: Finding bugs: Running: Limits: As in flowctl: Examples:
$ flowsim workload plan --help
Print the schedule's windows within a range.

Usage: flowsim workload plan [OPTIONS] FILE --from INSTANT --to INSTANT

Arguments:
  FILE                    The workload, as JSON or YAML

Options:
  --from INSTANT          No window starts before this
  --to INSTANT            No window ends after this
  --allow CODE            Silence a warning or a note. Repeats
  -h, --help              Print this command's help

Examples:
  flowsim workload plan daily.yaml --from 2025-03-01 --to 2025-04-01
$ for command in preview 'raw test'; do flowsim $command --help; done | cat - "$ROOT"/man/* "$ROOT"/completions/* | grep -cE -- '-(delay|network|apply)\b'
0
[1]
