#!/usr/bin/env python3
"""Checks that the table of diagnostic codes, the sources and the tests agree: codes.py ROOT

Every code that the sources can give has a row with that severity, every row is given somewhere,
and every row is in the expected output of a transcript or a page, or in a string of a unit test.

A code is found where it is written as a literal: as the first argument of `error`, `warning` or
`note`, as the argument of any function's parameter named `code`, or after `.code =`. So a helper
that passes a code on must call it `code`. Any other way to make one is refused, not overlooked.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TABLE = "src/base/codes.cpp"
SEVERITIES = ("error", "warning", "note")
NAME = r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*"
ROW = re.compile(r'\{\s*"([^"]*)",\s*(k\w+(?:\s*\|\s*k\w+)*),')
# A comment, a literal, a word, or any other character.
TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|\w+|[=!]=|\S""",
    re.DOTALL,
)
PASSED_ON = re.compile(r"(std::move\(|std::string[{(])?([\w()]+(\.|->))*code_?[)}]?")
CODE_PARAMETER = re.compile(r"(const)?(std::string(_view)?&?|char\*)code")
SHOWN = re.compile(rf'(?:error|warning|note)\[({NAME})\]|"code": ?"({NAME})"|title=({NAME})')


@dataclass
class Use:
    place: str
    code: str
    # One of SEVERITIES, "given" if the severity is chosen elsewhere, or "compared".
    how: str


class Source:
    """A C++ file as tokens, without its comments."""

    def __init__(self, root: Path, path: Path) -> None:
        self.name = path.relative_to(root).as_posix()
        self.text = path.read_text(encoding="utf-8")
        self.found = [t for t in TOKEN.finditer(self.text) if not t[0].startswith(("//", "/*"))]
        self.tokens = [token[0] for token in self.found]

    def place(self, at: int) -> str:
        line = self.text.count("\n", 0, self.found[at].start()) + 1
        return f"{self.name}:{line}"

    def arguments(self, opening: int) -> list[list[str]]:
        """The tokens between the bracket at `opening` and its partner, cut at the commas."""
        arguments: list[list[str]] = [[]]
        depth = 0
        for at in range(opening + 1, len(self.tokens)):
            token = self.tokens[at]
            depth += (token in "([{") - (token in ")]}")
            if depth < 0:
                break
            if depth == 0 and token == ",":
                arguments.append([])
            else:
                arguments[-1].append(token)
        return arguments

    def code_takers(self) -> Iterator[tuple[str, int]]:
        """Each function or named lambda with a parameter `code`, and that parameter's position."""
        if "code" not in self.tokens:
            return
        for at, token in enumerate(self.tokens):
            if token != "(":
                continue
            for position, parameter in enumerate(self.arguments(at)):
                if CODE_PARAMETER.fullmatch("".join(parameter)):
                    name = at - 1
                    if self.tokens[name] == "]":
                        while self.tokens[name + 1] != "=":
                            name -= 1
                    yield self.tokens[name], position


def literals_in(argument: list[str]) -> list[str]:
    """The codes of an argument that is a literal, or a `?:` between literals."""
    results = [t for before, t in zip(["?", *argument], argument) if before in "?:" and t[0] == '"']
    return [t[1:-1] for t in results] if len(results) == argument.count("?") + 1 else []


def uses_in(source: Source, takers: set[tuple[str, int]], faults: list[str]) -> Iterator[Use]:
    tokens = source.tokens
    names = {name for name, _ in takers}.union(SEVERITIES)
    for at, token in enumerate(tokens[:-2]):
        if token == "code" and tokens[at + 1] in ("=", "==", "!=") and tokens[at + 2][0] == '"':
            if tokens[at - 1] in (".", ">"):
                how = "given" if tokens[at + 1] == "=" else "compared"
                yield Use(source.place(at), tokens[at + 2][1:-1], how)
        if token not in names or tokens[at + 1] != "(":
            continue
        arguments = source.arguments(at + 1)
        if token in SEVERITIES and len(arguments) == 3:
            codes, written = literals_in(arguments[0]), "".join(arguments[0])
            if not (codes or PASSED_ON.fullmatch(written) or CODE_PARAMETER.fullmatch(written)):
                faults.append(f"{source.place(at)}: write the code as a literal, or call it `code`")
            yield from (Use(source.place(at), code, token) for code in codes)
        elif token not in SEVERITIES:
            for position, argument in enumerate(arguments):
                if (token, position) in takers:
                    yield from (Use(source.place(at), c, "given") for c in literals_in(argument))


def all_uses(root: Path, faults: list[str]) -> Iterator[Use]:
    sources = [Source(root, path) for path in sorted((root / "src").rglob("*.[ch]pp"))]
    shared = {t for source in sources if source.name.endswith(".hpp") for t in source.code_takers()}
    for source in sources:
        yield from uses_in(source, shared.union(source.code_takers()), faults)


def expected_output(path: Path) -> Iterator[str]:
    """The lines of a transcript or a page that golden/run.py compares with real output."""
    is_run = path.suffix == ".t"
    is_output = False
    for line in path.read_text(encoding="utf-8", errors="replace").split("\n"):
        if path.suffix == ".md" and line.strip().startswith("```"):
            is_run, is_output = line.strip() == "```console", False
        elif line.lstrip().startswith("$ "):
            is_output = is_run
        elif line.startswith("--- "):
            is_output = False
        elif is_output and not line.startswith("> "):
            yield line


def exercised_codes(root: Path) -> set[str]:
    codes: set[str] = set()
    for path in [*root.glob("tests/**/*.t"), *root.glob("docs/*.md"), *root.glob("README.md")]:
        for line in expected_output(path):
            codes.update("".join(groups) for groups in SHOWN.findall(line))
    for path in root.glob("tests/unit/**/*.cpp"):
        tokens = Source(root, path).tokens
        for before, token in zip(tokens, tokens[2:]):
            if token.endswith('"') and before not in ("TEST_CASE", "SUBCASE", *SEVERITIES):
                # Alone, or after a place as `place_and_code` writes it.
                codes.update(re.findall(rf'(?:"|\d:? )({NAME})(?="|:|\\n)', token))
    return codes


def faults_in(root: Path) -> list[str]:
    faults: list[str] = []
    rows: dict[str, str] = {}
    for name, traits in ROW.findall((root / TABLE).read_text(encoding="utf-8")):
        if name in rows or not re.fullmatch(NAME, name):
            faults.append(f"{TABLE}: `{name}` is repeated, or is not kebab-case")
        rows[name] = traits

    given: set[str] = set()
    for use in list(all_uses(root, faults)):
        traits = rows.get(use.code)
        if use.how != "compared":
            given.add(use.code)
        if traits is None:
            faults.append(f"{use.place}: `{use.code}` has no row in {TABLE}")
        elif use.how in SEVERITIES and "k" + use.how.title() not in traits:
            faults.append(f"{use.place}: the row of `{use.code}` lacks k{use.how.title()}")
        elif use.how in ("warning", "note") and use.place.startswith("src/jobs/validate/"):
            if "kAllowable" not in traits:
                faults.append(f"{use.place}: the row of `{use.code}` lacks kAllowable")

    exercised = exercised_codes(root)
    for name in rows:
        if name not in given:
            faults.append(f"{TABLE}: nothing gives `{name}`")
        elif name not in exercised:
            faults.append(f"{TABLE}: no test shows `{name}`")
    return faults if rows else [f"{TABLE}: there are no rows"]


def main(root: Path) -> int:
    faults = faults_in(root)
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
