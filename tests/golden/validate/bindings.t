# The names under a binding's fields, and what is still checked of something disabled.
--- base.yaml
collections:
  bank/loans:
    key: [/id]
    schema: {type: object, properties: {id: {type: string}, rate: {type: number}, owner: {properties: {town: {type: string}}}}}
  bank/open:
    key: [/id]
    writeSchema: {type: object, properties: {id: {type: string}}}
    readSchema: {allOf: [$ref: flow://write-schema, $ref: flow://inferred-schema]}
--- flow.yaml
import: [base.yaml]
materializations:
  bank/store:
    endpoint: {local: {command: [sink], config: {}}}
    bindings:
      - {source: bank/loans, resource: {}, fields: {require: {owner/town: {}, flow_document: {}}, groupBy: [id]}}
      - {source: bank/loans, resource: {}, fields: {include: {rates: {}}}}
      - {source: bank/loans, resource: {}, fields: {exclude: [fee]}}
      - {source: bank/loans, resource: {}, fields: {groupBy: [rate, branch]}}
      - {source: bank/loans, resource: {}, fields: {require: {fee: {}}}, disable: true}
      - {source: bank/open, resource: {}, fields: {require: {fee: {}}}}
$ flowsim validate
flow.yaml:7:63: error[unknown-field]: `rates` is not a field of bank/loans
          - {source: bank/loans, resource: {}, fields: {include: {rates: {}}}}
                                                                  ^
  hint: did you mean `rate`?
flow.yaml:8:63: warning[unknown-field]: `fee` is not a field of bank/loans
          - {source: bank/loans, resource: {}, fields: {exclude: [fee]}}
                                                                  ^
  hint: declare it in the schema, or remove it here
flow.yaml:9:63: error[bad-key]: `rate` may be number, so Flow cannot group by it
          - {source: bank/loans, resource: {}, fields: {groupBy: [rate, branch]}}
                                                                  ^
  hint: group by fields that are integers, strings or booleans
flow.yaml:9:69: error[unknown-field]: `branch` is not a field of bank/loans
          - {source: bank/loans, resource: {}, fields: {groupBy: [rate, branch]}}
                                                                        ^
  hint: declare it in the schema, or remove it here
3 errors, 1 warning
[1]
--- flow.yaml
import: [base.yaml]
collections:
  bank/copy:
    key: [/id]
    schema: {type: object, properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      shards: {disable: true}
      transforms:
        - {name: a, source: bank/loans}
        - {name: b, source: bank/loans, disable: true}
materializations:
  bank/store:
    endpoint: {local: {command: [sink], config: {}}}
    shards: {disable: true}
    bindings:
      - resource: {}
        fields: {require: {fee: {}}}
        source: {name: bank/loans, notBefore: "2027-01-02T00:00:00Z", notAfter: "2027-01-01T00:00:00Z"}
$ flowsim validate
flow.yaml:10:11: error[missing-shuffle]: the transform a needs a `shuffle`
            - {name: a, source: bank/loans}
              ^
  hint: use `shuffle: {key: [/field]}` if it keeps state, and `shuffle: any` if not
flow.yaml:11:11: error[missing-shuffle]: the transform b needs a `shuffle`
            - {name: b, source: bank/loans, disable: true}
              ^
  hint: use `shuffle: {key: [/field]}` if it keeps state, and `shuffle: any` if not
flow.yaml:19:47: error[bad-time-bounds]: `notBefore` is later than `notAfter`
            source: {name: bank/loans, notBefore: "2027-01-02T00:00:00Z", notAfter: "2027-01-01T00:00:00Z"}
                                                  ^
  hint: swap them
3 errors, 0 warnings
[1]
--- flow.yaml
import: [base.yaml]
collections:
  bank/copy:
    key: [/id]
    schema: {type: object, properties: {id: {type: string}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: a, source: bank/hourly, shuffle: any, lambda: "SELECT $id;"}
materializations:
  bank/store:
    endpoint: {local: {command: [sink], config: {}}}
    bindings: [{source: bank/hourly, resource: {}}]
--- flow.sim.yaml
collections:
  bank/hourly:
    key: [/id]
    schema: {type: object, properties: {id: {type: string}}}
    derive:
      using: {stream: {query: "SELECT window_start AS id, count() AS n FROM tumble(loans, 1h) GROUP BY window_start"}}
      transforms: [{name: loans, source: bank/loans}]
$ flowsim validate
flow.yaml:9:29: warning[not-publishable]: bank/copy reads bank/hourly, a stream derivation, which Flow cannot run
            - {name: a, source: bank/hourly, shuffle: any, lambda: "SELECT $id;"}
                                ^
  hint: move bank/copy to flow.sim.yaml
flow.yaml:13:25: warning[not-publishable]: bank/store reads bank/hourly, a stream derivation, which Flow cannot run
        bindings: [{source: bank/hourly, resource: {}}]
                            ^
  hint: move bank/store to flow.sim.yaml
0 errors, 2 warnings
$ flowsim bundle 2>&1 | grep error
flow.yaml:9:29: error[not-publishable]: bank/copy reads bank/hourly, a stream derivation, which Flow cannot run
flow.yaml:13:25: error[not-publishable]: bank/store reads bank/hourly, a stream derivation, which Flow cannot run
[1]
