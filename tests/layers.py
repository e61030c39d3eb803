#!/usr/bin/env python3
"""Checks the shape of the source tree: layers.py SRC"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder includes only itself and the folders in earlier rows.
ROWS = [
    "base",
    "doc",
    "yaml",
    "schema",
    "sql",
    "spec",
    "collection",
    "engine",
    "lambda stream rows",
    "plan",
    "sim",
    "lint testing workload",
    "author",
    "cli",
]
ROW_OF = {folder: row for row, folders in enumerate(ROWS) for folder in folders.split()}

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


def include_fault(path: Path, quote: str, included: str) -> str | None:
    folder, used = path.parts[0], included.split("/")[0]
    if HEAVY_HEADER.match(included) and path.suffix != ".cpp":
        return f"{included} belongs in a source file, not a header"
    if used == folder and ".." not in included:
        return None
    if used in ROW_OF and ".." not in included:
        return None if ROW_OF[used] < ROW_OF[folder] else f"{folder} may not include {used}"
    return f"include {included} by its path from src" if quote == '"' else None


def faults_in(path: Path, text: str) -> Iterator[str]:
    if path.parts[0] not in ROW_OF:
        yield f"{path}: this is in no known folder; give it a row in tests/layers.py"
        return
    code = COMMENT_OR_LITERAL.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, (line, bare) in enumerate(zip(text.split("\n"), code.split("\n")), 1):
        include = INCLUDE.match(line)
        if include and (fault := include_fault(path, include[1], include[2])):
            yield f"{path}:{number}: {fault}"
        if path.parts[0] != "cli" and PRINTING.search(bare):
            yield f"{path}:{number}: only cli prints"


def main(src: Path) -> int:
    files = sorted(path for path in src.rglob("*") if path.suffix in (".cpp", ".hpp", ".h", ".inc"))
    faults = [] if files else [f"{src} holds no C++"]
    for path in files:
        faults += faults_in(path.relative_to(src), path.read_text(encoding="utf-8"))
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
