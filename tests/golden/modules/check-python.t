# `validate` compiles a Python module and gives it to strict pyright, and never runs it.
# needs: pydantic pyright
--- flow.yaml
collections:
  dock/lifts:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}, tons: {type: number}}}
  dock/heavy:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using:
        python:
          dependencies: {crane-tables: ">=1"}
          module: |
            from collections.abc import AsyncIterator
            import crane_tables
            import limits
            from dock.heavy import Document, IDerivation, Request

            open("ran", "w")

            class Derivation(IDerivation):
                async def weigh(self, read: Request.ReadWeigh) -> AsyncIterator[Document]:
                    if read.doc.ton > crane_tables.most(limits.CRANE):
                        yield Document(id=read.doc.tons)
      transforms: [{name: weigh, source: dock/lifts, shuffle: any}]
  dock/idle:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}}}
    derive:
      using: {python: {module: idle.py}}
      transforms: [{name: weigh, source: dock/lifts, shuffle: any}]
--- limits.py
CRANE = "north"
--- idle.py
from dock.idle import IDerivation

class Derivation(IDerivation):
    pass
$ flowsim validate 2>&1 | grep -v '^    '; ls -A
flow.yaml:14:20: note[module-unchecked]: the module of dock/heavy was not fully checked: this import is not installed
  hint: pip install crane-tables
flow.yaml:15:20: error[module-error]: Import "limits" could not be resolved
  hint: Flow ships only the module, which can import `dock.heavy`, and the packages in `dependencies`
flow.yaml:22:33: error[module-error]: Cannot access attribute "ton" for class "SourceWeigh"
  Attribute "ton" is unknown
flow.yaml:23:43: error[module-error]: Argument of type "int | float | None" cannot be assigned to parameter "id" of type "str" in function "__init__"
  Type "int | float | None" is not assignable to type "str"
  "float" is not assignable to "str"
flow.yaml:29:15: error[module-error]: the module must export a class `Derivation` with a method for each transform
  Cannot instantiate abstract class "Derivation"
  "IDerivation.weigh" is not implemented
4 errors, 0 warnings
flow.yaml
idle.py
limits.py
$ echo '    def weigh(self) -> None' >> idle.py; python=$(python3 -c 'import sys; print(sys.executable)') flowsim=$(command -v flowsim)
> PATH=/nonexistent FLOWSIM_PYTHON=$python $flowsim validate
flow.yaml:10:9: note[module-unchecked]: the module of dock/heavy was not fully checked: cannot run pyright: no such file or directory
            python:
            ^
  hint: its syntax is sound; to check its types too, `pip install pyright`
idle.py:5:28: error[module-error]: expected ':'
        def weigh(self) -> None
                               ^
1 error, 0 warnings
[1]
