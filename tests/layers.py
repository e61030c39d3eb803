#!/usr/bin/env python3
"""Checks the shape of the source tree: layers.py SRC"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
# Each of these costs many seconds in every file that sees it.
HEAVY_HEADER = re.compile(r"CLI/|simdjson|yaml-cpp/|nlohmann/")
PRINTING = re.compile(
    r"\bstd::w?c(out|err|log)\b|\bfmt::v?print(ln|f)?\b|\b(stdout|stderr|STD(OUT|ERR)_FILENO)\b"
    r"|(?<![\w.>])(v?[fd]?printf|f?puts|putchar|perror)\s*\(|\bwrite(_all)?\(\s*[12]\s*,"
)
COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'""", re.DOTALL
)


class Layers:
    """The folders of layers.txt, lowest first."""

    def __init__(self, text: str) -> None:
        self.folders = [line for line in text.split("\n") if line and not line.startswith("#")]

    def of(self, path: str) -> str | None:
        """The deepest folder that holds a file."""
        holders = [folder for folder in self.folders if path.startswith(folder + "/")]
        return max(holders, key=len) if holders else None

    def may_include(self, folder: str, used: str) -> bool:
        return self.folders.index(used) <= self.folders.index(folder)


def include_fault(layers: Layers, folder: str, path: Path, quote: str, included: str) -> str | None:
    if HEAVY_HEADER.match(included) and path.suffix != ".cpp":
        return f"{included} belongs in a source file, not a header"
    used = layers.of(included)
    if used and ".." not in included:
        return None if layers.may_include(folder, used) else f"{folder} may not include {used}"
    return f"include {included} by its path from src" if quote == '"' else None


def faults_in(layers: Layers, path: Path, text: str) -> Iterator[str]:
    folder = layers.of(path.as_posix())
    if not folder:
        yield f"{path}: this is in no known folder; give it a line in layers.txt"
        return
    may_print = path.parts[0] == "cli" or path.as_posix() == "base/assert.cpp"
    code = COMMENT_OR_LITERAL.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, (line, bare) in enumerate(zip(text.split("\n"), code.split("\n")), 1):
        include = INCLUDE.match(line)
        if include and (fault := include_fault(layers, folder, path, include[1], include[2])):
            yield f"{path}:{number}: {fault}"
        if not may_print and PRINTING.search(bare):
            yield f"{path}:{number}: only cli prints"


def main(src: Path) -> int:
    files = sorted(path for path in src.rglob("*") if path.suffix in (".cpp", ".hpp", ".h", ".inc"))
    if not files:
        print(f"{src} holds no C++")
        return 1
    layers = Layers((src / "layers.txt").read_text(encoding="utf-8"))
    faults: list[str] = []
    for path in files:
        faults += faults_in(layers, path.relative_to(src), path.read_text(encoding="utf-8"))
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
