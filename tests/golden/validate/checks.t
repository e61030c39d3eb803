# Flow's checks of names, keys, projections, sources, shuffles and tests.
--- flow.yaml
collections:
  zoo/feeds:
    schema: &feed
      type: object
      properties:
        id: {type: integer}
        pen: {type: [string, "null"]}
        kilos: {type: number}
        never: false
    key: [/id]
    projections: {pen: {location: /pen, partition: true}}
  zoo/FEEDS: {schema: *feed, key: []}
  zoo/bad keys: {schema: *feed, key: [id, /pne, /kilos, /never, /id/]}
  zoo/fields:
    schema: *feed
    key: [/id]
    projections: {kilos: /id, a/b: {location: /pen, partition: true}}
  zoo/half: {writeSchema: *feed, key: [/id]}
  zoo/text: {schema: {type: string}, key: [/id]}
  zoo/pair:
    writeSchema: {type: object, properties: {id: {type: string}}}
    readSchema: *feed
    key: [/id]
  zoo/gone: {schema: *feed, key: [/id], delete: true}
  zoo/totals:
    schema: *feed
    key: [/id]
    derive:
      using: {connector: {image: totals, config: {}}}
      transforms:
        - {name: a, source: zoo/feeds, shuffle: {key: [/id]}}
        - {name: b, source: zoo/feeds, shuffle: {key: [/pen]}}
        - {name: A, source: no such thing, disable: true}
        - {name: c, source: zoo/gone, shuffle: any}
        - {name: d, source: zoo/feds, shuffle: any}
        - name: e
          shuffle: any
          source:
            name: zoo/feeds
            partitions: {include: {pen: [4, ""], id: [1]}, exclude: {pens: [a]}}
            notBefore: 2024-02-01T00:00:00Z
            notAfter: 2024-01-01T00:00:00Z
  zoo/routed:
    schema: *feed
    key: [/id]
    derive:
      using: {sqlite: {}}
      transforms: [{name: a, source: zoo/feeds, shuffle: {lambda: SELECT 1;}}]
tests:
  zoo/test:
    - ingest: {collection: zoo/totls, documents: []}
    - verify: {collection: zoo/feeds, documents: [{id: 2, kilos: unchecked}, {id: 1}]}
    - verify: {collection: {name: zoo/feeds, notAfter: 2024-01-01T00:00:00Z}, documents: []}
$ flowsim validate 2>&1 | grep -v '^    '
flow.yaml:12:3: error[name-collision]: `zoo/FEEDS` collides with `zoo/feeds`: Flow ignores case when it compares names
  the other is at flow.yaml:2
  hint: rename or remove one of them
flow.yaml:12:35: error[bad-key]: a key needs at least one pointer
  hint: list the fields that identify a document, such as [/id]
flow.yaml:13:3: error[bad-name]: `zoo/bad keys` cannot name a collection
  hint: use letters, digits, `_`, `.` and `-`, with single slashes between the parts
flow.yaml:13:39: error[bad-pointer]: `id` is not a JSON pointer
  hint: did you mean `/id`?
flow.yaml:13:43: error[unknown-location]: the schema of zoo/bad keys does not describe /pne
  schema: flow.yaml:13
  hint: did you mean `/pen`?
flow.yaml:13:49: error[bad-key]: /kilos may be number, so Flow cannot key on it
  hint: give it exactly one of the types integer, string and boolean
flow.yaml:13:57: error[impossible-location]: the schema of zoo/bad keys allows nothing at /never
  schema: flow.yaml:13
flow.yaml:13:65: error[bad-pointer]: `/id/` is not a JSON pointer
  hint: a pointer has no empty step, and spells `~` as ~0 and `/` as ~1
flow.yaml:17:19: error[projection-remapped]: the field `kilos` would mean both `/id` and `/kilos`
  hint: Flow names fields after their locations; choose another name
flow.yaml:17:31: error[bad-name]: `a/b` cannot name a partition
  hint: use letters, digits, `_`, `.` and `-`
flow.yaml:18:3: error[schema-choice]: a collection has either `schema`, or both `writeSchema` and `readSchema`
  hint: use `schema` alone, unless readers need another schema than writers
flow.yaml:19:22: error[schema-not-object]: a collection's documents are objects, but this schema allows string
  hint: give the schema's root `type: object`
flow.yaml:23:11: error[bad-key]: /id is string when written and integer when read
  hint: give it the same type in both schemas
flow.yaml:24:49: note[needs-publication]: Flow accepts this only if zoo/gone is already published
flow.yaml:32:55: error[shuffle-types]: this shuffle key is [string], but the derivation's is [integer]
  as given at flow.yaml:31
  hint: all keys of one derivation share its shards, so they need the same types
flow.yaml:33:11: error[missing-shuffle]: the transform A needs a `shuffle`
  hint: use `shuffle: {key: [/field]}` if it keeps state, and `shuffle: any` if not
flow.yaml:33:18: error[name-collision]: `A` collides with `a`: Flow ignores case when it compares names
  the other is at flow.yaml:31
  hint: rename or remove one of them
flow.yaml:34:29: error[deleted-collection]: zoo/gone is marked `delete: true`
  hint: remove or disable what uses it
flow.yaml:35:29: warning[undefined-source]: zoo/feds is not defined here, so nothing checks its documents
  hint: did you mean `zoo/feeds`?
flow.yaml:40:42: error[bad-selector]: `pen` is string or null, so it is never 4
  hint: put the value in quotes, or change it
flow.yaml:40:45: error[bad-selector]: Flow cannot select the empty string
  hint: filter in the lambda instead
flow.yaml:40:50: error[bad-selector]: `id` is not a partition of zoo/feeds
  hint: a selector needs a projection that has `partition: true`
flow.yaml:40:70: error[bad-selector]: `pens` is not a field of zoo/feeds
  hint: did you mean `pen`?
flow.yaml:41:24: error[bad-time-bounds]: `notBefore` is later than `notAfter`
  hint: swap them
flow.yaml:48:20: error[missing-lambda]: the `lambda` of a must be SQL
  hint: write the SQL inline, or name a file that holds it
flow.yaml:48:58: error[shuffle-types]: nothing says what types this lambda's key has
  hint: add `shuffleKeyTypes` to the derivation
flow.yaml:51:28: error[unknown-collection]: zoo/totls is neither defined nor read by any transform
  hint: did you mean `zoo/totals`?
flow.yaml:52:78: error[verify-order]: the key [1] is listed after [2]
  hint: Flow wants a verify step's documents in key order
flow.yaml:53:56: error[bad-time-bounds]: a verify step has no time bounds
  hint: remove `notBefore` and `notAfter`
27 errors, 1 warning
[1]
