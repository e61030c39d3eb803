# Hooks for pre-commit, which run the flowsim on the PATH. Each looks at the whole catalog. They run
# on every commit, since one that only deletes a file can break a catalog, and names no file to a hook.
- id: flowsim-validate
  name: flowsim validate
  description: Finds what Flow would reject in a catalog.
  entry: flowsim validate
  language: system
  pass_filenames: false
  always_run: true

- id: flowsim-test
  name: flowsim test
  description: Runs a catalog's tests.
  entry: flowsim test
  language: system
  pass_filenames: false
  always_run: true
