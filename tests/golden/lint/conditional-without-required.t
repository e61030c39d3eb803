# The first three match a document that lacks what they test.
--- flow.yaml
collections:
  zoo/flat:
    key: [/id]
    schema:
      type: object
      properties: {id: {type: string}}
      required: [id]
      if: {properties: {sold: {const: true}}}
      then: {reduce: {strategy: merge, delete: true}}
  zoo/inner:
    key: [/id]
    schema:
      type: object
      properties: {id: {type: string}}
      required: [id]
      if: {required: [tag], properties: {tag: {properties: {state: {const: sold}}}}}
      then: {reduce: {strategy: merge, delete: true}}
  zoo/referred:
    key: [/id]
    schema:
      type: object
      properties: {id: {type: string}}
      required: [id]
      $defs: {sold: {properties: {sold: {const: true}}}, drop: {reduce: {strategy: merge, delete: true}}}
      if: {$ref: "#/$defs/sold"}
      then: {$ref: "#/$defs/drop"}
  zoo/required:
    key: [/id]
    schema:
      type: object
      properties: {id: {type: string}}
      required: [id]
      if: {allOf: [{required: [sold]}, {properties: {sold: {const: true}}}]}
      then: {reduce: {strategy: merge, delete: true}}
  zoo/always-there:
    key: [/id]
    schema:
      type: object
      properties: {id: {type: string}}
      required: [id, sold]
      if: {properties: {sold: {const: true}}}
      then: {reduce: {strategy: merge, delete: true}}
  zoo/only-validates:
    key: [/id]
    schema:
      type: object
      properties: {id: {type: string}}
      required: [id]
      if: {properties: {sold: {const: true}}}
      then: {required: [price]}
$ flowsim validate --strict
flow.yaml:8:7: warning[conditional-without-required]: this `if` chooses a reduction, and also matches documents without /sold
          if: {properties: {sold: {const: true}}}
          ^
  hint: beside each `properties` of the `if`, list its names in `required`
flow.yaml:16:7: warning[conditional-without-required]: this `if` chooses a reduction, and also matches documents without /tag/state
          if: {required: [tag], properties: {tag: {properties: {state: {const: sold}}}}}
          ^
  hint: beside each `properties` of the `if`, list its names in `required`
flow.yaml:25:7: warning[conditional-without-required]: this `if` chooses a reduction, and also matches documents without /sold
          if: {$ref: "#/$defs/sold"}
          ^
  hint: beside each `properties` of the `if`, list its names in `required`
0 errors, 3 warnings
[1]
