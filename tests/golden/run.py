#!/usr/bin/env python3
r"""Runs transcripts, and the examples in Markdown pages, against a built flowsim.

    run.py [--record] [--may-skip] BINARY FILE...

Each file runs in a fresh folder, with `flowsim` on PATH, $ROOT naming the repository, NO_COLOR
set and a fixed locale. Each command has a bash of its own, and only `cd` carries over. In output,
the fresh folder is spelt `$WORK` and the repository `$ROOT`. A mismatch prints a diff; --record
or FLOWSIM_RECORD=1 rewrites the file instead. A file with no command fails.

A pipeline has the status of its last part that failed, so a filter cannot hide flowsim's. Cut
output with `sed -n 1p`, since `head` may close the pipe first. A sanitizer's report fails the file
wherever stderr went.

A transcript, NAME.t:

    # Comments and blank lines, at the top only.
    --- sub/flow.yaml           Writes the lines up to the next `--- ` or `$ ` to this file
    collections: {}
    $ flowsim validate \        A command
    >   --source sub            More of it
    the output                  Exactly its stdout and stderr, merged
    [no newline]                Only if that does not end its last line
    [1]                         The exit status, unless it is 0

A line of a file or of output loses a leading backslash, so `\$ 5` and `\[1]` are plain text.

In a page, NAME.md, the `$ ` commands of the ```console blocks run in order, beside copies of
specs/ and fixtures/. A command also continues after a trailing backslash. In output, a line `...`
matches any lines, and blank lines at the end do not count. A command may fail only if the page
shows its status, as `[N]`. `./dev` is not run, except that `./dev demo` runs the command that it
echoes. Put commands that must not run in a ```sh block.

A page can also show a file that its reader should write, or an edit to one:

    ```yaml title="flow.yaml"   Writes the block to this file, in any language but `diff`
    ```diff title="flow.yaml"   Replaces the block's ` ` and `-` lines, which the file must hold
                                just once, with its ` ` and `+` lines

A file says what it needs in one line: `# needs: deno pydantic` among a transcript's comments, or
`<!-- needs: deno pydantic -->` in a page.

    deno, pyright   That program
    pydantic        A python3 that has pydantic 2
    new-sqlite      That BINARY runs on Flow's SQLite, 3.51
    old-sqlite      That it runs on the oldest that flowsim supports, 3.40

Programs are looked for in build/env/bin, which ./dev makes, and then on PATH. LD_LIBRARY_PATH
chooses the SQLite. A file that lacks a need is skipped, and the status is then 77 if none failed,
or 0 under --may-skip. Under CI=true it fails.
"""

import argparse
import difflib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SECONDS_PER_COMMAND = 120
SKIPPED_STATUS = 77
NEEDS_LINE = re.compile(r"# needs: (.*)|<!-- needs: (.*) -->")
# Each need, with a command that succeeds if it is met.
NEEDS = {
    "deno": "command -v deno",
    "pyright": "command -v pyright",
    "pydantic": "python3 -c 'from pydantic import TypeAdapter'",
    "new-sqlite": "flowsim --version | grep -F 'SQLite 3.51.'",
    "old-sqlite": "flowsim --version | grep -F 'SQLite 3.40.'",
}
FILE_FENCE = re.compile(r'```(?P<language>\w+) title="(?P<name>[^"]+)"')
STATUS_LINE = re.compile(r"\[\d+\]")
NEEDS_ESCAPE = re.compile(r"\\|\$ |> |>$|--- |\[\d+\]$|\[no newline\]$")


class Fault(Exception):
    """A file that cannot be run."""


class Unmet(Fault):
    """A file that needs what this machine lacks."""


@dataclass
class Step:
    """A `$ ` command with the output shown for it, or a `--- ` file with its lines."""

    head: list[str]
    body: list[str] = field(default_factory=list)

    def command(self) -> str:
        return "\n".join(re.sub(r"^[$>]( |$)", "", line) for line in self.head)


class Shell:
    """Runs commands in a folder of its own under `scratch`."""

    def __init__(self, binary: Path, scratch: Path) -> None:
        self.work = self.folder = scratch / "work"
        self.binary = scratch / "bin/flowsim"
        self.last_folder = scratch / "last-folder"
        self.reports = scratch / "sanitizer-reports"
        self.work.mkdir()
        self.reports.mkdir()
        self.binary.parent.mkdir()
        self.binary.symlink_to(binary)
        # The status keeps a sanitizer's report from passing for flowsim's own status 1.
        sanitizer_options = f"exitcode=99:log_path={self.reports}/report"
        programs = [str(self.binary.parent), str(ROOT / "build/env/bin"), os.environ["PATH"]]
        self.environment = {
            "PATH": os.pathsep.join(programs),
            "ROOT": str(ROOT),
            "HOME": str(scratch),
            "LAST_FOLDER": str(self.last_folder),
            "NO_COLOR": "1",
            "LC_ALL": "C.UTF-8",
            "TZ": "UTC",
            "GIT_CONFIG_NOSYSTEM": "1",
            "ASAN_OPTIONS": sanitizer_options,
            "UBSAN_OPTIONS": sanitizer_options,
            "TSAN_OPTIONS": sanitizer_options,
        }
        if "LD_LIBRARY_PATH" in os.environ:
            self.environment["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH"]

    def run(self, command: str) -> tuple[str, int]:
        script = f"""trap 'printf %s "$PWD" >"$LAST_FOLDER"' EXIT; {command}"""
        with subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", script],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as process:
            try:
                output = decode(process.communicate(timeout=SECONDS_PER_COMMAND)[0])
            except subprocess.TimeoutExpired:
                raise Fault(f"`{command}` ran for over {SECONDS_PER_COMMAND} s") from None
            finally:
                if process.returncode is None:
                    os.killpg(process.pid, signal.SIGKILL)
        for report in self.reports.iterdir():
            raise Fault(f"`{command}` set off a sanitizer:\n{decode(report.read_bytes()).strip()}")
        if self.last_folder.exists():
            self.folder = Path(self.last_folder.read_text())
        output = output.replace(str(self.work), "$WORK")
        output = re.sub(rf"(?<![\w.]){re.escape(str(ROOT))}(?![\w.-])", "$ROOT", output)
        status = process.wait()
        return output, status if status >= 0 else 128 - status


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def encode(lines: list[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode(errors="surrogateescape")


def lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def split_steps(lines: list[str], in_page: bool) -> tuple[list[str], list[Step]]:
    """The lines before the first step, and the steps."""
    preamble: list[str] = []
    steps: list[Step] = []
    for line in lines:
        in_command = bool(steps) and steps[-1].head[0].startswith("$") and not steps[-1].body
        wraps = in_page and in_command and steps[-1].head[-1].endswith("\\")
        if in_command and (wraps or line == ">" or line.startswith("> ")):
            steps[-1].head.append(line)
        elif line.startswith("$ ") or (line.startswith("--- ") and not in_page):
            steps.append(Step([line]))
        else:
            (steps[-1].body if steps else preamble).append(line)
    return preamble, steps


def write_file(name: str, lines: list[str], shell: Shell) -> None:
    path = (shell.folder / name).resolve()
    if not path.is_relative_to(shell.work):
        raise Fault(f"`{name}` is outside the test's folder")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(lines))


def edit_file(name: str, diff: list[str], shell: Shell) -> None:
    if any(line and line[0] not in " +-" for line in diff):
        raise Fault(f"each line of the edit to `{name}` must start with a space, `+` or `-`")
    old = [line[1:] for line in diff if not line.startswith("+")]
    new = [line[1:] for line in diff if not line.startswith("-")]
    lines = lines_of(decode((shell.folder / name).read_bytes()))
    places = [at for at in range(len(lines)) if lines[at : at + len(old)] == old]
    if len(places) != 1:
        raise Fault(f"the edit to `{name}` fits in {len(places)} places")
    write_file(name, lines[: places[0]] + new + lines[places[0] + len(old) :], shell)


def replay_transcript(lines: list[str], shell: Shell) -> Iterator[str]:
    """The transcript as it should read."""
    comments, steps = split_steps(lines, in_page=False)
    if any(line and not line.startswith("#") for line in comments):
        raise Fault("only `#` comments come before the first file or command")
    if not any(step.head[0].startswith("$") for step in steps):
        raise Fault("there is no command")
    yield from comments
    for step in steps:
        yield from step.head
        if step.head[0].startswith("---"):
            name = step.head[0].removeprefix("--- ").strip()
            write_file(name, [line.removeprefix("\\") for line in step.body], shell)
            yield from step.body
            continue
        output, status = shell.run(step.command())
        yield from ("\\" + line if NEEDS_ESCAPE.match(line) else line for line in lines_of(output))
        if output and not output.endswith("\n"):
            yield "[no newline]"
        if status:
            yield f"[{status}]"


def matches(shown: list[str], actual: list[str]) -> bool:
    """Whether `actual` is `shown`, with any lines in the place of each `...`."""
    reached = {0}
    for line in shown:
        if line.strip() == "...":
            reached = set(range(min(reached, default=len(actual) + 1), len(actual) + 1))
        else:
            reached = {at + 1 for at in reached if actual[at : at + 1] == [line]}
    return len(actual) in reached


def without_trailing_blanks(lines: list[str]) -> list[str]:
    return lines_of("\n".join(line.rstrip() for line in lines).rstrip("\n"))


def demo_command() -> str:
    found = re.search(r"^demo=\((.*)\)$", (ROOT / "dev").read_text(), re.MULTILINE)
    if not found:
        raise Fault("./dev has no `demo=(...)` line")
    return found[1]


def replay_example(step: Step, shell: Shell) -> list[str]:
    """What the page should show after a command: what it does show, if that is right."""
    command = step.command()
    if command.split("#")[0].split() == ["./dev", "demo"]:
        command = f"echo '+ {demo_command()}'; {demo_command()}"
    elif command.startswith("./dev"):
        return step.body
    output, status = shell.run(command)
    shown = without_trailing_blanks(step.body)
    actual = without_trailing_blanks(lines_of(output))
    ending = [f"[{status}]"] if status else []
    # `...` may stand for output, but never for the status.
    shown_ending = [line for line in shown[-1:] if STATUS_LINE.fullmatch(line)]
    agrees = shown_ending == ending and matches(shown, actual + ending)
    return step.body if agrees else actual + ending + step.body[len(shown) :]


def replay_page(lines: list[str], shell: Shell) -> Iterator[str]:
    """The page as it should read."""
    for name in ("specs", "fixtures"):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, shell.work / name)
    (shell.work / "build").symlink_to(shell.binary.parent)
    commands = 0
    rest = iter(lines)
    for line in rest:
        yield line
        file = FILE_FENCE.fullmatch(line.strip())
        if not file and line.strip() != "```console":
            continue
        indent = line[: line.index("`")]
        shown: list[str] = []
        for fence in rest:
            if fence.strip() == "```":
                break
            shown.append(fence)
        else:
            raise Fault(f"a {line.strip()} block is never closed")
        block = [text.removeprefix(indent) for text in shown]
        if file:
            change = edit_file if file["language"] == "diff" else write_file
            change(file["name"], block, shell)
            yield from [*shown, fence]
            continue
        replayed, steps = split_steps(block, in_page=True)
        commands += len(steps)
        for step in steps:
            replayed += step.head + replay_example(step, shell)
        yield from (indent + text if text else "" for text in replayed)
        yield fence
    if not commands:
        raise Fault("there is no command")


def require_needs(lines: list[str], shell: Shell) -> None:
    found = filter(None, map(NEEDS_LINE.fullmatch, lines))
    needs = [need for line in found for need in (line[1] or line[2] or "").split()]
    for need in needs:
        if need not in NEEDS:
            raise Fault(f"`{need}` is not one of the needs: {', '.join(NEEDS)}")
    if unmet := [need for need in needs if shell.run(NEEDS[need])[1] != 0]:
        raise Unmet(f"needs {', '.join(unmet)}")


def check(path: Path, binary: Path, record: bool) -> bool:
    shown = lines_of(decode(path.read_bytes()))
    replay = replay_page if path.suffix == ".md" else replay_transcript
    with tempfile.TemporaryDirectory(prefix="flowsim-") as scratch:
        shell = Shell(binary, Path(scratch).resolve())
        require_needs(shown if path.suffix == ".md" else split_steps(shown, False)[0], shell)
        actual = list(replay(shown, shell))
    if actual == shown:
        return True
    diff = difflib.unified_diff(shown, actual, str(path), "actual", lineterm="")
    sys.stdout.buffer.write(encode(list(diff)))
    sys.stdout.flush()
    if record:
        path.write_bytes(encode(actual))
    return record


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--record", action="store_true", help="rewrite files that differ")
    parser.add_argument("--may-skip", action="store_true", help="exit 0 though a file is skipped")
    parser.add_argument("binary", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    if not options.binary.is_file() or not os.access(options.binary, os.X_OK):
        parser.error(f"{options.binary} is not a program")
    record = options.record or os.environ.get("FLOWSIM_RECORD") == "1"
    failed = skipped = 0
    for path in options.files:
        try:
            failed += not check(path, options.binary.resolve(), record)
        except (Fault, OSError) as fault:
            print(f"{path}: {fault}", flush=True)
            if isinstance(fault, Unmet) and os.environ.get("CI") != "true":
                skipped += 1
            else:
                failed += 1
    summary = f"{len(options.files) - failed - skipped} passed, {failed} failed"
    print(f"{summary}, {skipped} skipped" if skipped else summary)
    if failed:
        return 1
    return SKIPPED_STATUS if skipped and not options.may_skip else 0


if __name__ == "__main__":
    sys.exit(main())
