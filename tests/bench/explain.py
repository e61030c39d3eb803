"""What explaining one key of a million documents costs, against a plain replay."""

from harness import MILLION, Bench, Figure, Side, at_most, require, seconds_of
from replay import sift, slide


def against_plain(bench: Bench, work: str, plain: Side, key: str) -> list[Figure]:
    explained, once = bench.race(Side([*plain.command, "--explain", key]), plain)
    require("Document 1:" in explained.output.read_text(), f"nothing was published under {key}")
    return [
        at_most(f"`--explain` of {work}, 1M documents, against a plain replay: time",
                explained.seconds / once.seconds, 2.5, seconds_of(explained.seconds, once.seconds)),
        at_most("The same: peak memory", explained.megabytes / once.megabytes, 1.5,
                f"{explained.megabytes:.0f} MB, {once.megabytes:.0f} MB"),
    ]


def explain_window(bench: Bench) -> list[Figure]:
    return against_plain(bench, "the 24-hour window", slide(bench, MILLION), "p00999000")


def explain_filter(bench: Bench) -> list[Figure]:
    return against_plain(bench, "the filter", sift(bench, MILLION), "999000")


CASES = [explain_window, explain_filter]
