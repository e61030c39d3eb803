# In a change log the key repeats. It is the field under which the log makes sense.
--- flow.yaml
collections:
  shop/seen:
    key: [/n]
    schema: {type: object, properties: {n: {type: integer}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: see, source: till/rows, shuffle: any, lambda: SELECT 1 AS n;}
--- key.sh
rm -f flow.sim.yaml
flowsim generate --input "till/rows=$1" | grep 'key:'
--- changing.jsonl
{"at": "2025-03-01T08:00:00Z", "owner_id": 1, "plate": "A1", "_meta": {"op": "c"}}
{"at": "2025-03-01T08:01:00Z", "owner_id": 2, "plate": "B2", "_meta": {"op": "c"}}
{"at": "2025-03-01T08:02:00Z", "owner_id": 3, "plate": "A1", "_meta": {"op": "u"}}
--- composite.jsonl
{"at": "2025-03-01T08:00:00Z", "basket": 1, "line": 1, "units": 5, "_meta": {"op": "c"}}
{"at": "2025-03-01T08:01:00Z", "basket": 1, "line": 2, "units": 6, "_meta": {"op": "c"}}
{"at": "2025-03-01T08:02:00Z", "basket": 2, "line": 1, "units": 7, "_meta": {"op": "c"}}
{"at": "2025-03-01T08:03:00Z", "basket": 1, "line": 2, "units": 8, "_meta": {"op": "u"}}
--- recreated.jsonl
{"batch_id": 1, "sku": "x", "_meta": {"op": "c"}}
{"sku": "x", "_meta": {"op": "d"}}
{"batch_id": 2, "sku": "x", "_meta": {"op": "c"}}
--- updates.jsonl
{"at": "2025-03-01T08:00:00Z", "open": true, "sku": "x", "_meta": {"op": "u"}}
{"at": "2025-03-01T08:01:00Z", "open": true, "sku": "y", "_meta": {"op": "u"}}
{"at": "2025-03-01T08:02:00Z", "open": true, "sku": "x", "_meta": {"op": "u"}}
--- midway.jsonl
{"open": true, "sku": "x", "_meta": {"op": "c"}}
{"open": true, "sku": "y", "_meta": {"op": "u"}}
{"open": true, "sku": "z", "_meta": {"op": "u"}}
{"open": false, "sku": "x", "_meta": {"op": "u"}}
--- resent.jsonl
{"id": 1, "state": "new", "_meta": {"op": "c"}}
{"id": 2, "state": "new", "_meta": {"op": "c"}}
{"id": 1, "state": "new", "_meta": {"op": "c"}}
{"id": 1, "state": "old", "_meta": {"op": "u"}}
--- formats.jsonl
{"id": "0b0e6f52-3c1d-4b7a-9d53-6f1e2a7c8d90", "day": "2025-03-01", "at": "2025-03-01T08:00:00Z", "price": "4", "zip": "01234", "mixed": "2025-03-01", "_meta": {"uuid": "5e0f3a10-2a61-11f0-8401-0b1c2d3e4f50"}}
{"id": "1b0e6f52-3c1d-4b7a-9d53-6f1e2a7c8d90", "day": null, "price": "4.25", "zip": "99999", "mixed": "2025-03-01T08:00:00Z"}
$ for log in changing composite recreated updates midway resent; do sh key.sh $log.jsonl; done
    key: [/plate]
    key: [/basket, /line]
    key: [/sku]
    key: [/sku]
    key: [/sku]
    key: [/id]
$ rm flow.sim.yaml; flowsim generate --input till/rows=formats.jsonl
added to flow.sim.yaml:
collections:
  till/rows:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties:
        _meta:
          type: object
          properties:
            uuid: {type: string}
        at: {type: string, format: date-time}
        day: {type: ["null", string], format: date}
        id: {type: string, format: uuid}
        mixed: {type: string}
        price: {type: string, format: number}
        zip: {type: string}
$ flowsim preview --input till/rows=formats.jsonl | wc -l
2
$ rm flow.sim.yaml; printf '{"v": 1, "_meta": {"offset": %s}}\n' 1 2 | flowsim generate --input till/rows=-
flowsim: error[no-unique-key]: no key tells the fixture's documents of till/rows apart
  a key is made of integers, strings and booleans, outside _meta
  hint: give each document an id, or define the collection yourself
[1]
$ flowsim generate --input till/row=formats.jsonl
flowsim: error[unknown-collection]: the catalog neither defines nor reads till/row
  hint: did you mean `till/rows`?
[1]
