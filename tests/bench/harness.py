"""Runs commands in turn, and compares their medians."""

import filecmp
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MILLION = 1_000_000


@dataclass
class Side:
    """One side of a comparison."""

    command: list[str | Path]
    # It prints its own seconds on standard error, to leave out its start and its end.
    times_itself: bool = False


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: Path


@dataclass
class Figure:
    work: str
    measured: str
    target: str = ""
    met: bool = True


def at_most(work: str, ratio: float, limit: float | None, detail: str) -> Figure:
    measured = f"{ratio:.2f}× ({detail})"
    return Figure(work, measured) if limit is None else Figure(work, measured, f"≤ {limit:g}×", ratio <= limit)


def seconds_of(ours: float, theirs: float) -> str:
    if max(ours, theirs) < 0.5:
        return f"{ours * 1000:.1f} ms, {theirs * 1000:.1f} ms"
    return f"{ours:.2f} s, {theirs:.2f} s"


@dataclass
class Bench:
    build: Path
    data: Path
    rounds: int

    def flowsim(self, *arguments: str | Path) -> Side:
        return Side([self.build / "flowsim", *arguments])

    def file(self, name: str, lines: Iterable[str]) -> Path:
        """Writes a file of generated lines, once for each run of the benchmark."""
        path = self.data / name
        if not path.exists():
            with path.open("w", encoding="utf-8") as out:
                out.writelines(line + "\n" for line in lines)
        return path

    def race(self, *sides: Side, rounds: int = 0) -> list[Cost]:
        """Runs each side once for its memory and output, then in turn for its median times."""
        outputs = [self.data / f"output-{index}" for index in range(len(sides))]
        peaks = [self._peak_megabytes(side, output) for side, output in zip(sides, outputs)]
        laps = [[self._time(side) for side in sides] for _ in range(rounds or self.rounds)]
        return [
            Cost(statistics.median(lap[index][0] for lap in laps),
                 statistics.median(lap[index][1] for lap in laps), peaks[index], outputs[index])
            for index in range(len(sides))
        ]

    def _peak_megabytes(self, side: Side, output: Path) -> float:
        # A child of this process would report our peak as its own, so GNU time starts it.
        report = self.data / "peak"
        with output.open("wb") as out:
            ran = subprocess.run(["/usr/bin/time", "-f", "%M", "-o", report, *side.command],
                                 stdout=out, stderr=subprocess.PIPE, check=False)
        require(ran.returncode == 0, f"{side.command} failed: {ran.stderr.decode()}")
        return int(report.read_text()) * 1024 / 1e6

    def _time(self, side: Side) -> tuple[float, float]:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        began = time.perf_counter()
        ran = subprocess.run(side.command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        wall = time.perf_counter() - began
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return float(ran.stderr) if side.times_itself else wall, cpu


Case = Callable[[Bench], list[Figure]]


def require(holds: bool, complaint: str) -> None:
    if not holds:
        sys.exit(f"bench: {complaint}")


def require_same_output(ours: Cost, theirs: Cost) -> None:
    require(ours.output.stat().st_size > 0, "there were no results")
    require(filecmp.cmp(ours.output, theirs.output, shallow=False), "the two sides' results differ")
