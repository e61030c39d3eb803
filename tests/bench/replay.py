"""Replaying a million documents through SQLite derivations."""

import random
import re
import shutil
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from harness import MILLION, ROOT, Bench, Cost, Figure, Side, at_most, require_same_output, seconds_of

HERE = Path(__file__).resolve().parent
WINDOW = ROOT / "specs/window"
# How a window's table is usually laid out. The example's own layout is a covering index.
INDEXED_TABLE = """
CREATE TABLE recent (depot TEXT NOT NULL, parcel TEXT PRIMARY KEY, kilos INTEGER NOT NULL);
CREATE INDEX recent_by_depot ON recent (depot);
"""


def parcels(count: int) -> Iterator[str]:
    """A million a week, over 10,000 depots, so a day's window holds 143,000."""
    dice = random.Random(1)
    start, gap = datetime(2025, 3, 3), timedelta(days=7) / MILLION
    for number in range(count):
        at = (start + gap * number).isoformat(timespec="milliseconds")
        yield (f'{{"parcel":"p{number:08}","depot":"d{dice.randrange(10_000):05}",'
               f'"kilos":{dice.randrange(1, 50)},"at":"{at}Z"}}')


def orders(count: int) -> Iterator[str]:
    dice = random.Random(2)
    for number in range(count):
        status = dice.choice(["paid", "paid", "open", "void"])
        yield (f'{{"id":{number},"customer":"c{dice.randrange(50_000):05}","status":"{status}",'
               f'"qty":{dice.randrange(1, 9)},"cents":{dice.randrange(100, 20_000)},'
               f'"note":"leave at door {dice.randrange(100)}"}}')


def slide(bench: Bench, count: int, project: Path = WINDOW) -> Side:
    data = bench.file(f"parcels-{count}.jsonl", parcels(count))
    return bench.flowsim("preview", "--source", project,
                         "--input", f"post/parcels={data}", "--time-field", "/at")


def sift(bench: Bench, count: int) -> Side:
    data = bench.file(f"orders-{count}.jsonl", orders(count))
    return bench.flowsim("preview", "--source", HERE / "filter.yaml", "--input", f"shop/orders={data}")


def race_bare_loop(bench: Bench, project: Path, *shard_counts: int) -> list[Cost]:
    """Gives the bare loop's cost last."""
    one_shard = slide(bench, MILLION, project).command
    [expire] = re.findall("DELETE .*", (project / "flow.yaml").read_text())
    bare = Side([bench.build / "bare_window", bench.data / f"parcels-{MILLION}.jsonl",
                 (project / "tables.sql").read_text(), (project / "arrive.sql").read_text(), expire],
                times_itself=True)
    costs = bench.race(*(Side([*one_shard, "--shards", str(count)]) for count in shard_counts), bare)
    for ours in costs[:-1]:
        require_same_output(ours, costs[-1])
    return costs


def window(bench: Bench) -> list[Figure]:
    project = Path(shutil.copytree(WINDOW, bench.data / "indexed", dirs_exist_ok=True))
    (project / "tables.sql").write_text(INDEXED_TABLE)
    ours, sharded, theirs = race_bare_loop(bench, project, 1, 2)
    return [
        at_most("24-hour window, 1M documents: time against a bare C++ loop",
                ours.seconds / theirs.seconds, 1.15, seconds_of(ours.seconds, theirs.seconds)),
        Figure("The same: peak memory, with 143,000 documents pending", f"{ours.megabytes:.0f} MB",
               "< 128 MB", ours.megabytes < 128),
        at_most("The same on two shards: time against the bare loop",
                sharded.seconds / theirs.seconds, 0.7, seconds_of(sharded.seconds, theirs.seconds)),
    ]


def json_window(bench: Bench) -> list[Figure]:
    ours, theirs = race_bare_loop(bench, HERE / "json_window", 1)
    return [at_most("A window that builds its documents as JSON: time against a bare C++ loop",
                    ours.seconds / theirs.seconds, 1.15, seconds_of(ours.seconds, theirs.seconds))]


def covered_window(bench: Bench) -> list[Figure]:
    ours, theirs = race_bare_loop(bench, WINDOW, 1)
    return [at_most("The window with a covering index: time against a bare C++ loop",
                    ours.seconds / theirs.seconds, 1.3, seconds_of(ours.seconds, theirs.seconds))]


def window_memory(bench: Bench) -> list[Figure]:
    large, small = bench.race(slide(bench, 2 * MILLION), slide(bench, MILLION // 5), rounds=1)
    return [at_most("Window, 2M documents against 200,000: peak memory", large.megabytes / small.megabytes,
                    1.25, f"{large.megabytes:.0f} MB, {small.megabytes:.0f} MB")]


def filter_and_project(bench: Bench) -> list[Figure]:
    flowsim = sift(bench, MILLION)
    script = Side([sys.executable, "-I", HERE / "python_filter.py", bench.data / f"orders-{MILLION}.jsonl"])
    ours, theirs, tenth = bench.race(flowsim, script, sift(bench, MILLION // 10))
    require_same_output(ours, theirs)
    speedup = theirs.seconds / ours.seconds
    return [
        Figure("Filter and projection, 1M documents: speed against a Python loop",
               f"{speedup:.1f}× ({seconds_of(ours.seconds, theirs.seconds)}; {ours.megabytes:.0f} MB)",
               "≥ 12×", speedup >= 12),
        at_most("The same against 100,000 documents: time", ours.seconds / tenth.seconds, 12,
                seconds_of(ours.seconds, tenth.seconds)),
    ]


def chaos(bench: Bench) -> list[Figure]:
    data = bench.file("orders-100000.jsonl", orders(100_000))
    plain: list[str | Path] = ["preview", "--source", HERE / "filter.yaml", "--input", f"shop/orders={data}"]
    chaotic, once = bench.race(bench.flowsim(*plain, "--chaos", "10"), bench.flowsim(*plain))
    return [at_most("`preview --chaos 10` of the filter, 100,000 documents, against a plain replay: time",
                    chaotic.seconds / once.seconds, 12, seconds_of(chaotic.seconds, once.seconds))]


def diff(bench: Bench) -> list[Figure]:
    """Each change alters the documents of some keys, and leaves the others equal."""
    changed_filter = bench.data / "changed-filter.yaml"
    changed_filter.write_text((HERE / "filter.yaml").read_text().replace("$qty", "min($qty, 7)"))
    shorter = Path(shutil.copytree(WINDOW, bench.data / "shorter", dirs_exist_ok=True))
    (shorter / "flow.yaml").write_text((WINDOW / "flow.yaml").read_text().replace("readDelay: 24h", "readDelay: 23h"))
    figures = []
    for work, plain, changed in [("filter", sift(bench, MILLION), changed_filter),
                                 ("window", slide(bench, MILLION), shorter)]:
        _, _, _, baseline, *input_flags = plain.command
        compared, once = bench.race(
            bench.flowsim("diff", "--source", changed, "--baseline", baseline, *input_flags), plain)
        figures.append(at_most(f"`diff` of the {work}, 1M documents, against a plain replay: time",
                               compared.seconds / once.seconds, 2.5, seconds_of(compared.seconds, once.seconds)))
    return figures


def report(bench: Bench) -> list[Figure]:
    figures = []
    for work, plain in (("window", slide(bench, MILLION)), ("filter", sift(bench, MILLION))):
        drawn, bare = bench.race(Side([*plain.command, "--report", bench.data / "report.html"]), plain)
        require_same_output(drawn, bare)
        figures += [
            at_most(f"`--report` of the {work}, 1M documents, against a plain replay: time",
                    drawn.seconds / bare.seconds, 1.5, seconds_of(drawn.seconds, bare.seconds)),
            at_most("The same: peak memory", drawn.megabytes / bare.megabytes, 1.5,
                    f"{drawn.megabytes:.0f} MB, {bare.megabytes:.0f} MB"),
        ]
    return figures


CASES = [window, json_window, covered_window, window_memory, filter_and_project, chaos, diff, report]
