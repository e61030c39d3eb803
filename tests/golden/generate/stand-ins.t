# A stand-in has what the fixture, the tests and the readers need, wherever the side file has room.
--- flow.yaml
collections:
  shop/lines:
    key: [/order]
    schema: {type: object, properties: {order: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - name: sales
          source: {name: till/sales, partitions: {include: {region: [north]}}}
          shuffle: {key: [/store]}
          lambda: SELECT $order, $coupon$code AS code, $tags$0 AS tag, $unit_price, $flow_published_at;
        - {name: refunds, source: till/refunds, shuffle: any, lambda: SELECT $order;}
tests:
  shop/tests/takes-a-note:
    - ingest: {collection: till/sales, documents: [{order: 9, line: 1, region: north, note: hi}]}
    - verify: {collection: shop/lines, documents: [{order: 9}]}
--- sales.jsonl
["till/sales", {"order": 1, "line": 1, "region": "north", "unit-price": 2, "tags": ["new"]}]
{"advance": "1h"}
["till/sales", {"order": 1, "line": 2, "region": "north", "unit-price": 2.5, "note": null}]
["till/sales", {"order": 2, "line": 1, "region": "north", "unit-price": 4}]
--- refunds.jsonl
["till/refunds", {"amount": 3, "id": "r1", "order": 1}]
$ flowsim generate --fixture sales.jsonl
flow.yaml:11:34: warning[parameter-never-bound]: no document of till/sales has /coupon/code, so $coupon$code would always be NULL
              lambda: SELECT $order, $coupon$code AS code, $tags$0 AS tag, $unit_price, $flow_published_at;
                                     ^
  the stand-in declares it all the same: if it is misspelt, remove it there too
  hint: check its spelling against the documents
flow.yaml:11:72: warning[parameter-never-bound]: no document of till/sales has /unit_price, so $unit_price would always be NULL
              lambda: SELECT $order, $coupon$code AS code, $tags$0 AS tag, $unit_price, $flow_published_at;
                                                                           ^
  the stand-in declares it all the same: if it is misspelt, remove it there too
  hint: did you mean `unit-price`?
added to flow.sim.yaml:
collections:
  till/sales:
    key: [/line, /order]
    schema:
      type: object
      required: [line, order]
      properties:
        coupon:
          type: object
          properties:
            code: {}
        line: {type: integer}
        note: {type: ["null", string]}
        order: {type: integer}
        region: {type: string}
        store: {type: string}
        tags:
          type: array
          items: {type: string}
        unit-price: {type: number}
    projections:
      region: {location: /region, partition: true}
      tags/0: /tags/0
till/refunds is still undefined: pass a --fixture or an --input that has documents of it
$ cp flow.sim.yaml before; flowsim generate --fixture sales.jsonl --fixture - < refunds.jsonl
added to flow.sim.yaml:
collections:
  till/refunds:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties:
        amount: {type: integer}
        id: {type: string}
        order: {type: integer}
$ cmp -n $(wc -c < before) before flow.sim.yaml && flowsim validate --strict && flowsim test
0 errors, 0 warnings
ok    shop/tests/takes-a-note
1 passed, 0 failed
$ flowsim generate --fixture sales.jsonl
nothing to write
$ printf 'collections:\r\n    a/b: {key: [/k], schema: {type: object, properties: {k: {type: string}}}}\r\n# last\r\ntests: {}' > flow.sim.yaml
$ flowsim generate --fixture refunds.jsonl >/dev/null 2>&1; cat -A flow.sim.yaml; echo
collections:^M$
    a/b: {key: [/k], schema: {type: object, properties: {k: {type: string}}}}^M$
^M$
    till/refunds:^M$
      key: [/id]^M$
      schema:^M$
        type: object^M$
        required: [id]^M$
        properties:^M$
          amount: {type: integer}^M$
          id: {type: string}^M$
          order: {type: integer}^M$
# last^M$
tests: {}
$ echo '{collections: {}}' > flow.sim.yaml; flowsim generate --fixture refunds.jsonl >/dev/null 2>&1; cat flow.sim.yaml
{collections: {till/refunds: {key: [/id], schema: {properties: {amount: {type: integer}, id: {type: string}, order: {type: integer}}, required: [id], type: object}}}}
$ rm flow.sim.yaml; flowsim generate --fixture refunds.jsonl --fixture refunds.jsonl
flowsim: error[no-unique-key]: no key tells the fixture's documents of till/refunds apart
  a key is made of integers, strings and booleans, outside _meta
  hint: give each document an id, or define the collection yourself
[1]
$ echo '["till/sales", {"order": 1, "line": 1, "store": 1.5}]' | flowsim generate --fixture -
flow.yaml:10:27: error[bad-key]: /store may be number, so Flow cannot key on it
              shuffle: {key: [/store]}
                              ^
  this would be an error with the stand-ins, so nothing was written
  hint: give it exactly one of the types integer, string and boolean
flow.yaml:11:34: warning[parameter-never-bound]: no document of till/sales has /coupon/code, so $coupon$code would always be NULL
              lambda: SELECT $order, $coupon$code AS code, $tags$0 AS tag, $unit_price, $flow_published_at;
                                     ^
  the stand-in declares it all the same: if it is misspelt, remove it there too
  hint: check its spelling against the documents
flow.yaml:11:56: warning[parameter-never-bound]: no document of till/sales has /tags/0, so $tags$0 would always be NULL
              lambda: SELECT $order, $coupon$code AS code, $tags$0 AS tag, $unit_price, $flow_published_at;
                                                           ^
  the stand-in declares it all the same: if it is misspelt, remove it there too
  hint: check its spelling against the documents
flow.yaml:11:72: warning[parameter-never-bound]: no document of till/sales has /unit_price, so $unit_price would always be NULL
              lambda: SELECT $order, $coupon$code AS code, $tags$0 AS tag, $unit_price, $flow_published_at;
                                                                           ^
  the stand-in declares it all the same: if it is misspelt, remove it there too
  hint: check its spelling against the documents
[1]
$ echo '["till/sales", {"order": ]' | flowsim generate --fixture -
<stdin>:1:26: error[bad-json]: this is not valid JSON: unexpected ']'; expected '[', '{', or a literal
    ["till/sales", {"order": ]
                             ^
  hint: JSON wants double quotes, no comments and no trailing commas
[1]
$ ls
before
flow.yaml
refunds.jsonl
sales.jsonl
