# The real pre-commit runs the hooks, and a commit that breaks the catalog is refused.
--- configure
git config --global user.name test
git config --global user.email test@example.com
git init -q hooks
cp "$ROOT/.pre-commit-hooks.yaml" hooks
git -C hooks add . && git -C hooks commit -q -m hooks
git init -q project
cat > project/.pre-commit-config.yaml <<END
repos:
  - repo: $PWD/hooks
    rev: $(git -C hooks rev-parse HEAD)
    hooks:
      - {id: flowsim-validate, args: [--source, flow]}
      - {id: flowsim-test, args: [--source, flow]}
END
--- commit
git add -A
git commit -q -m change 2>&1 | sed -n 's/^\(flowsim [a-z]*\)\.\.*/\1: /p'
$ sh configure; cd project; pre-commit install > /dev/null
$ mkdir flow && (cd flow && flowsim init > /dev/null) && bash -o pipefail ../commit
flowsim validate: Passed
flowsim test: Passed
$ rm flow/flow.yaml; bash -o pipefail ../commit
flowsim validate: Failed
flowsim test: Failed
[1]
