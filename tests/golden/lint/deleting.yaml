type: object
required: [id]
properties: {id: {type: integer}}
if: {required: [_meta], properties: {_meta: {required: [op], properties: {op: {const: d}}}}}
then: {reduce: {strategy: merge, delete: true}}
else: {reduce: {strategy: merge}}
