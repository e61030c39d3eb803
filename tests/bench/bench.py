"""The benchmark. Prints each figure beside its target, and exits 1 if any is missed."""

import argparse
import sys
import tempfile
from pathlib import Path

import catalogs
import explain
import modules
import replay
import windows
from harness import Bench, Case

CASES: list[Case] = [*replay.CASES, *explain.CASES, *catalogs.CASES, *windows.CASES, *modules.CASES]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds flowsim and bare_window")
    parser.add_argument("cases", nargs="*", help="of: " + ", ".join(case.__name__ for case in CASES))
    parser.add_argument("--rounds", type=int, default=5, help="timed runs of each side")
    parser.add_argument("--data", type=Path, help="keep generated data here, and reuse it")
    options = parser.parse_args()
    if unknown := set(options.cases) - {case.__name__ for case in CASES}:
        parser.error(f"no such case: {', '.join(sorted(unknown))}")

    print("| Work | Measured | Target |\n|---|---|---|")
    missed = 0
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build.resolve(), options.data or Path(scratch), options.rounds)
        bench.data.mkdir(exist_ok=True)
        for case in CASES:
            if options.cases and case.__name__ not in options.cases:
                continue
            for figure in case(bench):
                verdict = "" if figure.met else " MISSED"
                print(f"| {figure.work} | {figure.measured} | {figure.target}{verdict} |", flush=True)
                missed += not figure.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
