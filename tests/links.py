#!/usr/bin/env python3
"""Checks that the manual holds together: links.py ROOT

Every relative link in the README and docs/ leads to a file, and to a heading if it names one. The
README links to every page, and the cookbook to every example. Every docs/ path in the sources exists.
The SQL and YAML that the cookbook quotes is in an example.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

LINK = re.compile(r"\]\(([^)\s]+)\)")
CODE_SPAN = re.compile(r"`[^`]*`")
HEADING = re.compile(r"#+ (.*)")
DOCS_PATH = re.compile(r"(?<![\w/.-])docs/[\w-]+\.\w+(?:#[\w-]+)?")


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    return enumerate(path.read_text(encoding="utf-8").split("\n"), 1)


def prose(page: Path) -> Iterator[tuple[int, str]]:
    """The lines outside fenced blocks."""
    is_fenced = False
    for number, line in numbered_lines(page):
        if line.lstrip().startswith("```"):
            is_fenced = not is_fenced
        elif not is_fenced:
            yield number, line


def anchors(page: Path) -> Iterator[str]:
    """The name that GitHub gives each heading."""
    seen: Counter[str] = Counter()
    for _, line in prose(page):
        if heading := HEADING.fullmatch(line):
            name = re.sub(r"[^\w -]", "", LINK.sub("", heading[1]).lower()).replace(" ", "-")
            yield f"{name}-{seen[name]}" if seen[name] else name
            seen[name] += 1


def links(page: Path) -> Iterator[tuple[int, str]]:
    """Each relative link, with the page's own name before a bare anchor."""
    for number, line in prose(page):
        for target in LINK.findall(CODE_SPAN.sub("", line)):
            if not re.match(r"[a-z]+:", target):
                yield number, page.name + target if target.startswith("#") else target


def leads_somewhere(folder: Path, target: str) -> bool:
    name, _, anchor = target.partition("#")
    path = folder / name
    return path.is_file() and anchor in anchors(path) if anchor else path.exists()


def faults_in(root: Path) -> Iterator[str]:
    readme, pages = root / "README.md", sorted(root.glob("docs/*.md"))
    sources = [root / "dev", *sorted(path for path in root.glob("src/**/*") if path.is_file())]
    mentions = [(page, page.parent, *link) for page in [readme, *pages] for link in links(page)]
    for source in sources:
        for number, line in numbered_lines(source):
            mentions += [(source, root, number, target) for target in DOCS_PATH.findall(line)]
    for path, folder, number, target in mentions:
        if not leads_somewhere(folder, target):
            yield f"{path.relative_to(root)}:{number}: {target} leads nowhere"

    # A page counts as listed only in a table, and not where a sentence happens to link to it.
    for index, wanted in ((readme, pages), (root / "docs/cookbook.md", root.glob("specs/*"))):
        rows = {number for number, line in prose(index) if line.startswith("|")}
        listed = {(index.parent / to).resolve() for number, to in links(index) if number in rows}
        for path in sorted(set(wanted) - listed):
            yield f"{index.relative_to(root)}: no table lists {path.relative_to(root)}"


def misquotations(root: Path) -> Iterator[str]:
    examples = "".join(path.read_text(encoding="utf-8") for path in root.glob("specs/*/*") if path.is_file())
    is_quoting = False
    for number, line in numbered_lines(root / "docs/cookbook.md"):
        if line.startswith("```"):
            is_quoting = line in ("```sql", "```yaml")
        elif is_quoting and not line.startswith("--") and line.strip() not in examples:
            yield f"docs/cookbook.md:{number}: no example has this line"


def main(root: Path) -> int:
    faults = [*faults_in(root.resolve()), *misquotations(root)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
