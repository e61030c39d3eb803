# For the targets `replies` and `checker`. The modules never run, and only give errors a place.
import: [flow.yaml]
collections:
  depot/typed:
    key: [/id]
    schema: &counted
      type: object
      required: [id]
      reduce: {strategy: merge}
      properties:
        id: {type: integer}
        n: {type: integer, reduce: {strategy: sum}}
    derive:
      using:
        typescript:
          module: |
            import { IDerivation } from "flow/depot/typed.ts";
            export class Derivation extends IDerivation {
              count() { return [{ id: 1, name: "Zoë" }]; }
              flush() { return Promise.resolve([]); }
            }
      transforms: &transforms
        - {name: count, source: depot/parcels, shuffle: {key: [/id]}}
  depot/modelled:
    key: [/id]
    schema: *counted
    derive:
      using:
        python:
          dependencies: {numpy: "*"}
          module: |
            import numpy
            from depot.modelled import Document, IDerivation
            class Derivation(IDerivation):
                async def count(self, read):
                    yield Document(id=1)
      shards: {flags: {enable-runtime-v2: "true"}}
      transforms: *transforms
