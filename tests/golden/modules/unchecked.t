# A checker that is absent, crashes, says nothing useful or hangs has checked nothing, and a note says so.
--- flow.yaml
collections:
  dock/a:
    key: [/id]
    schema: &schema {type: object, required: [id], properties: {id: {type: string}}}
    derive: {using: {typescript: {module: "export class Derivation {}"}}, transforms: []}
  dock/b:
    key: [/id]
    schema: *schema
    derive: {using: {python: {module: "class Derivation: pass"}}, transforms: []}
--- fake
#!/bin/sh
eval "$ACT"
$ FLOWSIM_DENO=/nonexistent FLOWSIM_PYTHON=/nonexistent flowsim validate --strict 2>&1 | grep -v '^    '
flow.yaml:5:22: note[module-unchecked]: the module of dock/a was not fully checked: cannot run /nonexistent: no such file or directory
  hint: install Deno 2, and put `deno` on the PATH or name it in FLOWSIM_DENO
flow.yaml:9:22: note[module-unchecked]: the module of dock/b was not fully checked: cannot run /nonexistent: no such file or directory
  hint: install Python 3.12 or later and `pip install pydantic`, and put `python3` on the PATH or name it in FLOWSIM_PYTHON
0 errors, 0 warnings
$ chmod +x fake; export FLOWSIM_DENO=./fake FLOWSIM_PYTHON=./fake
> for act in 'echo panicked; exit 101' 'exit 1' 'kill -9 $$' 'exec sleep 60'; do
>   ACT=$act flowsim validate --max-seconds 1 2>&1 | grep -o 'not fully checked.*'
> done
not fully checked: Deno gave no verdict, and exited with 101
not fully checked: Python gave no verdict, and exited with 101
not fully checked: Deno gave no verdict, and exited with 1
not fully checked: Python gave no verdict, and exited with 1
not fully checked: Deno was killed
not fully checked: Python was killed
not fully checked: $WORK/fake took more than 1 second
not fully checked: $WORK/fake took more than 1 second
$ ACT='exit 1' FLOWSIM_DENO=./fake FLOWSIM_PYTHON=./fake flowsim validate --allow module-unchecked
0 errors, 0 warnings
