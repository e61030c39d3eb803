# `generate` writes stubs and what an editor needs, and later renews only the types that it can know.
--- flow.yaml
import: [port/flow.yaml]
--- port/flow.yaml
collections:
  port-co/lifts:
    key: [/id]
    schema: &schema
      type: object
      required: [id]
      properties:
        id: {type: string, description: The lift's number}
        marks: {type: array, items: {type: [string, "null"]}}
  port-co/heavy:
    key: [/id]
    schema: *schema
    derive:
      using: {typescript: {module: heavy.ts}}
      transforms:
        - {name: from-lifts, source: port-co/lifts, shuffle: any}
        - {name: off, source: port-co/lifts, shuffle: any, disable: true}
  port-co/2031/tolls:
    key: [/id]
    schema: *schema
    derive:
      using: {python: {module: tolls.py, dependencies: {tariffs: ">=2"}}}
      transforms: [{name: fromLifts, source: port-co/lifts, shuffle: any}]
$ flowsim generate --source port
wrote port/heavy.ts
wrote port/tolls.py
wrote flow_generated/python/port_co/_2031/tolls/__init__.py
wrote flow_generated/typescript/port-co/heavy.ts
wrote flow_generated/python/port_co/_2031/__init__.py
wrote flow_generated/python/port_co/__init__.py
wrote pyproject.toml
wrote pyrightconfig.json
wrote deno.json
$ cat port/heavy.ts port/tolls.py deno.json pyproject.toml pyrightconfig.json
import { Document, IDerivation, SourceFromLifts } from "flow/port-co/heavy.ts";

export class Derivation extends IDerivation {
  fromLifts(_read: { doc: SourceFromLifts }): Document[] {
    throw new Error("fromLifts is not implemented");
  }
}
from collections.abc import AsyncIterator

from port_co._2031.tolls import Document, IDerivation, Request


class Derivation(IDerivation):
    async def from_lifts(self, read: Request.ReadFromLifts) -> AsyncIterator[Document]:
        raise NotImplementedError("from_lifts is not implemented")
        yield  # This makes it a generator.
{
  "imports": {
    "flow/": "./flow_generated/typescript/"
  }
}
[project]
name = "derivations"
version = "0.1.0"
requires-python = ">=3.12"
dependencies = [
    "pydantic>=2.0",
    "pyright>=1.1",
    "tariffs>=2",
]
{
  "extraPaths": ["flow_generated/python"],
  "typeCheckingMode": "strict"
}
$ sed -n '/^export type Source/,/^}/p' flow_generated/typescript/port-co/heavy.ts
export type SourceFromLifts = {
  /** The lift's number */
  id: string;
  marks?: string | null[];
};
$ flowsim generate
nothing to write
$ echo '{}' > deno.json; sed -i s/marks/tags/ port/flow.yaml; flowsim generate; cat deno.json
wrote flow_generated/python/port_co/_2031/tolls/__init__.py
wrote flow_generated/typescript/port-co/heavy.ts
{}
$ sed -i 's|source: port-co|source: far|' port/flow.yaml; flowsim generate 2>/dev/null
nothing to write
$ flowsim bundle | grep -o 'class Derivation[ (a-zA-Z]*'
class Derivation(IDerivation
class Derivation extends IDerivation 
--- in.jsonl
["far/lifts", {"id": "a", "crane": 1}]
$ echo '# From flowctl' > flow_generated/python/port_co/_2031/tolls/__init__.py
> flowsim generate --fixture in.jsonl 2>/dev/null | grep wrote
wrote flow_generated/typescript/port-co/heavy.ts
