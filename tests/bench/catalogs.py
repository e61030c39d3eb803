"""Starting up, running many tests, and growing with the size of a catalog or of one key."""

import json
import sys
from collections.abc import Iterator

from harness import ROOT, Bench, Figure, Side, at_most, require, seconds_of

GROWING = """collections:
  log/tags:
    key: [/id]
    schema:
      type: object
      reduce: {strategy: merge}
      properties:
        id: {type: integer}
        append: {type: array, reduce: {strategy: append}}
        set: {type: object, reduce: {strategy: set}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: copy, source: log/steps, shuffle: any, lambda: "SELECT json($flow_document);"}"""


def small_tests(count: int) -> Iterator[str]:
    yield f"import: [{json.dumps(str(ROOT / 'specs/window/flow.yaml'))}]\ntests:"
    for number in range(count):
        yield (f"  many/t{number:04}:\n"
               f"    - ingest: {{collection: post/parcels, documents: [{{parcel: p, depot: d, kilos: {number + 1}}}]}}\n"
               f"    - verify: {{collection: post/depot-load, documents: [{{parcel: p, kilos_24h: {number + 1}}}]}}")


def chain(count: int) -> Iterator[str]:
    yield "collections:"
    for number in range(count):
        yield (f"  chain/c{number}:\n    key: [/id]\n"
               "    schema: {type: object, required: [id], properties: {id: {type: integer}}}")
        if number > 0:
            yield ("    derive:\n      using: {sqlite: {}}\n      transforms:\n"
                   f"        - {{name: copy, source: chain/c{number - 1}, shuffle: any, lambda: 'SELECT $id;'}}")
    yield ("tests:\n  chain/test:\n    - ingest: {collection: chain/c0, documents: [{id: 1}]}\n"
           f"    - verify: {{collection: chain/c{count - 1}, documents: [{{id: 1}}]}}")


def start_up(bench: Bench) -> list[Figure]:
    # Its property test is many runs, and would hide the cost of starting.
    ours, python = bench.race(bench.flowsim("test", "apart", "a-day", "--source", ROOT / "specs/window"),
                              Side([sys.executable, "-I", "-c", "pass"]), rounds=51)
    return [at_most("Two of the window example's tests: time against `python3 -I -c pass`",
                    ours.seconds / python.seconds, 1, seconds_of(ours.seconds, python.seconds))]


def many_tests(bench: Bench) -> list[Figure]:
    many, one = bench.race(*(
        bench.flowsim("test", "many/", "--source", bench.file(f"tests-{count}.yaml", small_tests(count)))
        for count in (1000, 1)), rounds=21)
    wanted = [f"ok    many/t{number:04}" for number in range(1000)] + ["1000 passed, 0 failed"]
    require(many.output.read_text().splitlines() == wanted, "the tests were not reported in order")
    return [at_most("1,000 small tests against one: time", many.seconds / one.seconds, 100,
                    seconds_of(many.seconds, one.seconds))]


def fuzzing(bench: Bench) -> list[Figure]:
    fuzz, tests = bench.race(
        bench.flowsim("fuzz", "--source", ROOT / "specs/window"),
        bench.flowsim("test", "many/", "--source", bench.file("tests-10000.yaml", small_tests(10_000))))
    require(fuzz.output.read_text() == "1000 histories, 0 findings\n", "the search was not a whole one")
    return [at_most("`fuzz` on the window example against 10,000 small tests: time",
                    fuzz.seconds / tests.seconds, 1, seconds_of(fuzz.seconds, tests.seconds))]


def one_key(bench: Bench, strategy: str) -> Figure:
    def side(count: int) -> Side:
        values = ([n] if strategy == "append" else {"add": {f"m{n * 7919 % count}": n}} for n in range(count))
        steps = (json.dumps(["log/steps", {"id": 1, strategy: value}]) for value in values)
        return bench.flowsim("preview", "--source", bench.file("growing.yaml", [GROWING]), "--reduced",
                             "--fixture", bench.file(f"{strategy}-{count}.jsonl", steps))

    large, small = bench.race(side(100_000), side(10_000))
    reduced = json.loads(large.output.read_text())[strategy]
    require(len(reduced if strategy == "append" else reduced["add"]) == 100_000, "steps were lost")
    return at_most(f"100,000 `{strategy}` steps on one key against 10,000: time",
                   large.seconds / small.seconds, 15, seconds_of(large.seconds, small.seconds))


def growing_key(bench: Bench) -> list[Figure]:
    return [one_key(bench, "append"), one_key(bench, "set")]


def large_catalog(bench: Bench) -> list[Figure]:
    large, small = bench.race(*(
        bench.flowsim("test", "--source", bench.file(f"chain-{count}.yaml", chain(count)))
        for count in (2000, 200)))
    return [at_most("A test through 2,000 chained collections against 200: time",
                    large.seconds / small.seconds, 15, seconds_of(large.seconds, small.seconds))]


CASES = [start_up, many_tests, fuzzing, growing_key, large_catalog]
