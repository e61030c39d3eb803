# What Flow refuses in a module's derivation before it looks at the module.
--- flow.yaml
collections:
  dock/lifts:
    key: [/id]
    schema: &schema {type: object, required: [id], properties: {id: {type: string}}}
  dock/lambdas:
    key: [/id]
    schema: *schema
    derive:
      using: {typescript: {module: "export class Derivation {}"}}
      transforms:
        - {name: a, source: dock/lifts, shuffle: any, lambda: SELECT 1;}
        - {name: b, source: dock/lifts, shuffle: any, lambda: {}}
        - {name: c, source: dock/lifts, shuffle: any, lambda: {readOnly: 1}}
        - {name: d, source: dock/lifts, shuffle: any, lambda: {readOnly: true}}
        - {name: e, source: dock/lifts, shuffle: any, lambda: null}
        - {name: f, source: dock/lifts, shuffle: any, lambda: SELECT 1;, disable: true}
  dock/names:
    key: [/id]
    schema: *schema
    derive:
      using: {python: {module: "class Derivation: pass"}}
      shuffleKeyTypes: [string]
      transforms:
        - {name: 1st, source: dock/lifts, shuffle: any}
        - {name: import, source: dock/lifts, shuffle: any}
        - {name: startCommit, source: dock/lifts, shuffle: any}
        - {name: by-day, source: dock/lifts, shuffle: any}
        - {name: byDay, source: dock/lifts, shuffle: any}
        - {name: routed, source: dock/lifts, shuffle: {lambda: SELECT 1;}}
  dock/../out:
    key: [/id]
    schema: *schema
    derive: {using: {typescript: {module: "export class Derivation {}"}}, transforms: []}
  dock/missing:
    key: [/id]
    schema: *schema
    derive: {using: {python: {module: missing.py}}, transforms: []}
  dock/no-text:
    key: [/id]
    schema: *schema
    derive: {using: {python: {module: [1]}}, transforms: []}
$ flowsim validate 2>&1 | grep -v '^    '
flow.yaml:11:63: error[bad-value]: the `lambda` of a TypeScript or Python transform can only be `{readOnly: true}` or `{readOnly: false}`
  hint: remove it, and write the transform as a method of the module
flow.yaml:12:63: error[missing-key]: `lambda` needs the key `readOnly`
  hint: add `readOnly:`, or check its indentation if it is there
flow.yaml:13:74: error[wrong-type]: `readOnly` must be true or false, but is `1`, a number
flow.yaml:24:18: error[bad-name]: transform `1st` would be the method `1st`, which does not start with a letter
  hint: rename the transform
flow.yaml:25:18: error[bad-name]: transform `import` would be the method `import`, which is a Python keyword
  hint: rename the transform
flow.yaml:26:18: error[bad-name]: transform `startCommit` would be the method `start_commit`, which the class has for another purpose
  hint: rename the transform
flow.yaml:28:18: error[name-collision]: transforms `by-day` and `byDay` would both have the method `by_day`
  hint: rename one of them
flow.yaml:29:55: error[bad-value]: a TypeScript or Python transform cannot shuffle by a lambda
  hint: write `shuffle: {key: [/field]}`, or `shuffle: any`
flow.yaml:30:3: error[bad-name]: a module cannot import its types from `flow/dock/../out.ts`
  hint: rename the collection, so that no part is empty, `.` or `..`
flow.yaml:37:39: error[missing-file]: cannot read missing.py: no such file or directory
  hint: check the path, or run `flowsim generate` to write a stub
flow.yaml:41:39: error[wrong-type]: `module` must be a module's source, or the name of its file, but is a list
11 errors, 0 warnings
[1]
