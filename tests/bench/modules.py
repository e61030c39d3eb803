"""TypeScript and Python derivations, beside the barest loop that does their work."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import MILLION, Bench, Figure, Side, at_most, require_same_output, seconds_of

CATALOG = """
collections:
  toll/passages:
    key: [/id]
    schema:
      type: object
      required: [id, plate, axles, metres, at]
      properties:
        id: {type: integer}
        plate: {type: string}
        axles: {type: integer}
        metres: {type: integer}
        at: {type: string}
  toll/charges:
    key: [/id]
    schema:
      type: object
      required: [id, plate, cents]
      properties: {cents: {type: integer}, id: {type: integer}, plate: {type: string}}
    derive:
      using: {%s: {module: %s}}
      transforms: [{name: charge, source: toll/passages, shuffle: any}]
"""

TYPESCRIPT_MODULE = """
import { Document, IDerivation, SourceCharge } from "flow/toll/charges.ts";

export class Derivation extends IDerivation {
  charge({ doc }: { doc: SourceCharge }): Document[] {
    return [{ cents: doc.axles * doc.metres, id: doc.id, plate: doc.plate }];
  }
}
"""

TYPESCRIPT_LOOP = """
const _meta = { uuid: "DocUUIDPlaceholder-329Bb50aa48EAa9ef" };
const input = Deno.openSync(Deno.args[0]);
const [chunk, decoder, encoder] = [new Uint8Array(1 << 16), new TextDecoder(), new TextEncoder()];
let rest = "";
for (let size; (size = input.readSync(chunk)) !== null;) {
  const lines = (rest + decoder.decode(chunk.subarray(0, size), { stream: true })).split("\\n");
  rest = lines.pop()!;
  let out = "";
  for (const line of lines) {
    const doc = JSON.parse(line);
    const charge = { _meta, cents: doc.axles * doc.metres, id: doc.id, plate: doc.plate };
    out += JSON.stringify(charge) + "\\n";
  }
  const bytes = encoder.encode(out);
  for (let sent = 0; sent < bytes.length;) sent += Deno.stdout.writeSync(bytes.subarray(sent));
}
"""

PYTHON_MODULE = """
from toll.charges import Document, IDerivation

class Derivation(IDerivation):
    async def charge(self, read):
        doc = read.doc
        yield Document(cents=doc.axles * doc.metres, id=doc.id, plate=doc.plate)
"""

PYTHON_LOOP = """
import sys
from pydantic import BaseModel

class Passage(BaseModel, extra="allow"):
    id: int
    plate: str
    axles: int
    metres: int
    at: str

class Charge(BaseModel, extra="allow"):
    cents: int
    id: int
    plate: str

START = '{"_meta":{"uuid":"DocUUIDPlaceholder-329Bb50aa48EAa9ef"},'
with open(sys.argv[1], "rb") as lines:
    for line in lines:
        doc = Passage.model_validate_json(line)
        charge = Charge(cents=doc.axles * doc.metres, id=doc.id, plate=doc.plate)
        sys.stdout.write(START + charge.model_dump_json()[1:] + "\\n")
"""


@dataclass
class Language:
    title: str
    kind: str
    extension: str
    module: str
    loop: str
    runner: list[str]


def passages(count: int) -> Iterator[str]:
    for number in range(count):
        day, second = divmod(number, 86_400)
        at = f"2025-03-{day + 1:02}T{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}Z"
        yield (f'{{"id":{number},"plate":"K{number * 7919 % 100_000:05}","axles":{2 + number % 4},'
               f'"metres":{100 + number % 977},"at":"{at}"}}')


def project(bench: Bench, language: Language, tests: int = 0) -> Path:
    folder = bench.data / f"{language.kind}-{tests}"
    folder.mkdir(exist_ok=True)
    (folder / f"charges.{language.extension}").write_text(language.module)
    (folder / f"loop.{language.extension}").write_text(language.loop)
    steps = {
        f"toll/tests/t{number}": [
            {"ingest": {"collection": "toll/passages",
                        "documents": [{"id": number, "plate": "K", "axles": 2, "metres": number, "at": ""}]}},
            {"verify": {"collection": "toll/charges", "documents": [{"id": number, "cents": 2 * number}]}},
        ]
        for number in range(tests)
    }
    catalog = CATALOG % (language.kind, f"charges.{language.extension}")
    (folder / "flow.yaml").write_text(f"{catalog}tests: {json.dumps(steps)}\n")
    return folder


def measure(bench: Bench, language: Language) -> list[Figure]:
    data = bench.file("passages.jsonl", passages(MILLION))
    folder = project(bench, language)
    preview: list[str | Path] = ["preview", "--source", folder, "--input", f"toll/passages={data}"]
    bare = Side([*language.runner, folder / f"loop.{language.extension}", data])
    ours, timed, theirs = bench.race(bench.flowsim(*preview),
                                     bench.flowsim(*preview, "--time-field", "/at"), bare)
    require_same_output(ours, theirs)
    require_same_output(timed, theirs)
    many, one = bench.race(*(bench.flowsim("test", "--source", project(bench, language, count))
                             for count in (100, 1)))
    return [
        at_most(f"A {language.title} module, 1M documents: time against a bare loop",
                ours.seconds / theirs.seconds, 2, seconds_of(ours.seconds, theirs.seconds)),
        at_most("The same with a commit for each document", timed.seconds / theirs.seconds, 3,
                seconds_of(timed.seconds, theirs.seconds)),
        at_most(f"100 small tests of a {language.title} module against one: time",
                many.seconds / one.seconds, 5, seconds_of(many.seconds, one.seconds)),
    ]


def typescript(bench: Bench) -> list[Figure]:
    deno = ["deno", "run", "--quiet", "--no-check", "--no-config", "--allow-read"]
    return measure(bench, Language("TypeScript", "typescript", "ts", TYPESCRIPT_MODULE, TYPESCRIPT_LOOP, deno))


def python(bench: Bench) -> list[Figure]:
    return measure(bench, Language("Python", "python", "py", PYTHON_MODULE, PYTHON_LOOP, ["python3"]))


CASES = [typescript, python]
