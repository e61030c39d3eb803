# The types of a hard schema are accepted by the real checkers, and pydantic reads a document with
# them. The modules say what each type must be, so a looser one fails too.
# needs: deno pydantic pyright
--- hard.yaml
type: object
description: "Ends a comment */ and a docstring \"\"\" \\\nimport os"
required: [id, from, lot-no, size, pair, tree, Origin]
properties:
  id: {type: string}
  from: {enum: ["a\"b\\", "two\nlines", 7, true, null]}
  lot-no: {type: integer}
  lot_no: {type: string}
  2fa: {type: boolean}
  "": {type: string}
  "q\"\n'": {type: string}
  µm: {type: number}
  _meta: {type: object, properties: {op: {const: c}, schema: {type: string}}}
  str: {type: string}
  list: {type: array, items: {type: string}}
  text: {type: array, items: {enum: [x, y]}}
  json: {type: string}
  model_config: {type: string}
  config: {type: object, properties: {on: {type: boolean}}}
  none: {type: object, additionalProperties: false}
  Origin: {type: object, required: [port], properties: {port: {type: string}}}
  Berth: {type: object}
  size: {$ref: "#Size"}
  sizes: {type: object, additionalProperties: {$ref: "#Size"}}
  counts: {type: object, properties: {all: {type: integer}}, additionalProperties: {type: integer}}
  pair: {type: array, prefixItems: [{type: string}, {type: object}], minItems: 2, maxItems: 2}
  loose: {type: array, prefixItems: [{type: string}, {type: [integer, "null"]}], minItems: 1, items: {type: boolean}}
  either: {oneOf: [{type: object, properties: {n: {type: integer}}}, {type: string}]}
  wide: {enum: [1.5, [1], {a: 1}]}
  never: false
  free: true
  tree: {$ref: "#Tree"}
  nest: {$ref: "#Nest"}
$defs:
  size: {$anchor: Size, type: object, required: [mm], properties: {mm: {type: number}}}
  tree:
    $anchor: Tree
    type: object
    required: [kids]
    properties: {kids: {type: array, items: {type: object, required: [sub], properties: {sub: {$ref: "#Tree"}}}}}
  nest: {$anchor: Nest, type: [array, integer], items: {$ref: "#Nest"}}
--- flow.yaml
collections:
  yard/crates: {key: [/id], schema: hard.yaml}
  yard/guessed:
    key: [/id]
    writeSchema: {type: object, required: [id], properties: {id: {type: string}}}
    readSchema: {allOf: [{$ref: "flow://write-schema"}, {$ref: "flow://inferred-schema"}]}
  yard/ts:
    key: [/id]
    schema: hard.yaml
    derive:
      using: {typescript: {module: copy.ts}}
      transforms:
        - {name: hard, source: yard/crates, shuffle: any}
  yard/py:
    key: [/id]
    schema: hard.yaml
    derive:
      using: {python: {module: copied.py}}
      transforms:
        - {name: hard, source: yard/crates, shuffle: any}
  yard/open:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: string}, via: {type: object}}}
    derive:
      using: {python: {module: opened.py}}
      shards: {flags: {enable-runtime-v2: "true"}}
      transforms:
        - {name: guessed, source: yard/guessed, shuffle: any}
        - {name: far, source: far/away, shuffle: any}
--- copy.ts
import { Document, IDerivation, SourceHard, SourceHardSize, SourceHardTree } from "flow/yard/ts.ts";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends (<T>() => T extends B ? 1 : 2) ? true : false;
type Has<K extends keyof SourceHard, T> = Same<Required<SourceHard>[K], T>;
export const facts: true[] = [] as [
  Has<"from", 'a"b\\' | "two\nlines" | 7 | true | null>,
  Has<"q\"\n'", string>,
  Has<"text", ("x" | "y")[]>,
  Has<"size", SourceHardSize>,
  Has<"sizes", { [k: string]: SourceHardSize }>,
  Has<"counts", { all?: number; [k: string]: number | undefined }>,
  Has<"pair", [string, Record<string, unknown>]>,
  Has<"loose", [string, (number | null)?, ...boolean[]]>,
  Has<"either", { n?: number } | string>,
  Has<"never", never>,
  Has<"free", unknown>,
  Same<SourceHardTree["kids"][0]["sub"], SourceHardTree>,
] | [];

export class Derivation extends IDerivation {
  hard({ doc }: { doc: SourceHard }): Document[] {
    return [doc];
  }
}
--- copied.py
from collections.abc import AsyncIterator
from typing import Literal, assert_type

from yard.py import Document, IDerivation, Request, SourceHard, SourceHardSize, SourceHardTree

class Derivation(IDerivation):
    async def hard(self, read: Request.ReadHard) -> AsyncIterator[Document]:
        doc = read.doc
        assert_type(doc.from_, Literal['a"b\\', "two\nlines", 7, True, None])
        assert_type(doc.lot_no, str | None)
        assert_type(doc.lot_no_, int)
        assert_type(doc.m_2fa, bool | None)
        assert_type(doc.m_meta, SourceHard.MMeta | None)
        assert_type(doc.list, list[str] | None)
        assert_type(doc.size, SourceHardSize)
        assert_type(doc.size.mm, int | float)
        assert_type(doc.pair, tuple[str, SourceHard.PairTuple1])
        assert_type(doc.either, SourceHard.EitherObject | str | None)
        assert_type(doc.tree.kids[0].sub, SourceHardTree)
        yield Document.model_validate(doc.model_dump(by_alias=True))
--- opened.py
from collections.abc import AsyncIterator
from typing import Any

from yard.open import ConnectorState, Document, IDerivation, Request, Response, SourceFar, SourceFarRow

def town(home: SourceFar.Home, row: SourceFarRow) -> str:
    return home.town + row.id

class Derivation(IDerivation):
    async def guessed(self, read: Request.ReadGuessed) -> AsyncIterator[Document]:
        yield Document(id=read.doc.id + read.doc.home.town)

    async def far(self, read: Request.ReadFar) -> AsyncIterator[Document]:
        yield Document(id=town(read.doc.home, read.doc))

    async def flush(self, state_patches: list[Any], flushed: Response.Flushed) -> AsyncIterator[Document]:
        flushed.state = ConnectorState(updated={"rounds": len(state_patches)})
        return
        yield
$ flowsim validate --allow undefined-source
0 errors, 0 warnings
--- read.py
import json, pydantic
from yard.open import Document, SourceFar, SourceGuessed
from yard.py import SourceHard

given = {
    "id": "c1", "from": "two\nlines", "lot-no": 2**63, "lot_no": "L", "2fa": True, "": "blank", "q\"\n'": "q",
    "µm": 1.5, "_meta": {"op": "c", "schema": "s"}, "str": "s", "list": ["l"], "json": "j", "model_config": "m",
    "config": {"on": True}, "none": {}, "Origin": {"port": "p"}, "size": {"mm": 2}, "sizes": {"top": {"mm": 3}},
    "pair": ["a", {}], "loose": ["a", None, True], "either": {"n": 1}, "wide": [1], "free": {"x": 1},
    "tree": {"kids": [{"sub": {"kids": []}}]}, "nest": [1, [2, []]], "extra": {"y": 1},
}
doc = SourceHard.model_validate_json(json.dumps(given))
print(json.loads(doc.model_dump_json(by_alias=True, exclude_unset=True)) == given)
print(repr(doc.sizes.top), repr(doc.tree.kids[0].sub), doc.m_meta.schema, doc.extra, doc.text)
for wrong in {"sizes": {"top": {}}}, {"counts": {"some": "x"}}, {"pair": ["a"]}, {"never": 1}, {"Berth": {}}, {"nest": [["x"]]}:
    try:
        SourceHard.model_validate(given | wrong)
    except pydantic.ValidationError as refusal:
        print("refused", refusal.errors()[0]["loc"][0])

for model in SourceFar, SourceGuessed:
    doc = model.model_validate_json('''{"id": "a", "_meta": {"op": "d", "source": {"schema": "s"}}, "from": 1,
        "lot-no": 2, "rows": [{"n": 3}]}''')
    print(doc.m_meta.op, doc.m_meta.source.schema, doc.from_, doc.lot_no, doc.rows[0].n, doc.rows[0]["n"], doc.absent,
          doc.rows[0].get("m", 4), doc.model_dump_json())
print(isinstance(doc.m_meta, SourceFar.MMeta), dict(doc.rows[0]), Document(id="a", via=doc.m_meta).model_dump_json())
$ flowsim generate >/dev/null 2>&1; PYTHONPATH=flow_generated/python python3 -B read.py
True
SourceHardSize(mm=3) SourceHardTree(kids=[]) s {'y': 1} None
refused sizes
refused counts
refused pair
refused never
refused Berth
refused nest
d s 1 2 3 3 None 4 {"id":"a","_meta":{"op":"d","source":{"schema":"s"}},"from":1,"lot-no":2,"rows":[{"n":3}]}
d s 1 2 3 3 None 4 {"id":"a","_meta":{"op":"d","source":{"schema":"s"}},"from":1,"lot-no":2,"rows":[{"n":3}]}
True {'n': 3} {"id":"a","via":{"op":"d","source":{"schema":"s"}}}
