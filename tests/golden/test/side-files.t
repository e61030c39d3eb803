# A file that is named like a side file is loaded, or is named as not loaded.
$ mkdir lib; cp "$ROOT/tests/golden/test/zoo.yaml" lib/zoo.yaml; ln -s lib/zoo.yaml zoo.yaml
--- flow.yaml
import: [zoo.yaml]
--- flow.sim.yml
tests:
  zoo/tests/short-extension:
    - verify: {collection: zoo/recent, documents: []}
--- lib/zoo.sim.yaml
tests:
  zoo/tests/beside-the-target:
    - verify: {collection: zoo/recent, documents: []}
$ flowsim test
$WORK/lib/zoo.sim.yaml:1:1: warning[side-file-not-loaded]: $WORK/lib/zoo.sim.yaml was not loaded, since the side file of zoo.yaml is zoo.sim.yaml
  hint: give it that name, or make that a link to it
ok    zoo/tests/short-extension
1 passed, 0 failed
$ ln -s lib/zoo.sim.yaml zoo.sim.yaml; flowsim test
ok    zoo/tests/short-extension
ok    zoo/tests/beside-the-target
2 passed, 0 failed
$ touch flow.sim.json flow.yaml.sim flow_sim.yaml flwo.sim.yaml other.yaml other.sim.yaml; flowsim test 2>&1 | grep -v '^  '
flow.sim.json:1:1: warning[side-file-not-loaded]: flow.sim.json was not loaded, since the side file of flow.yaml is flow.sim.yaml
flow.yaml.sim:1:1: warning[side-file-not-loaded]: flow.yaml.sim was not loaded, since the side file of flow.yaml is flow.sim.yaml
flow_sim.yaml:1:1: warning[side-file-not-loaded]: flow_sim.yaml was not loaded, since the side file of flow.yaml is flow.sim.yaml
flwo.sim.yaml:1:1: note[side-file-not-loaded]: flwo.sim.yaml was not loaded, since no catalog file is called flwo.yaml
ok    zoo/tests/short-extension
ok    zoo/tests/beside-the-target
2 passed, 0 failed
