#!/usr/bin/env bash
# catalog LANGUAGE [SHARD_FLAGS]: writes a flow.yaml whose module is tally.ts or tally.py.
extension=$([[ $1 == python ]] && echo py || echo ts)
cat >flow.yaml <<END
collections:
  lock/boats:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties: {id: {type: integer}, act: {type: string}}
  lock/tally:
    key: [/id]
    schema:
      type: object
      required: [id, saw]
      properties: {id: {type: integer, minimum: 0}, saw: {}}
    derive:
      using: {$1: {module: tally.$extension}}
      shards: {flags: {${2-}}}
      transforms:
        - {name: enter, source: lock/boats, shuffle: {key: [/id]}}
END
