"""Time windows and row windows beside DuckDB, and a backfill of data windows."""

import json
import math
import random
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from harness import MILLION, Bench, Cost, Figure, Side, at_most, require, seconds_of

YEAR = ("2025-01-01T00:00:00Z", "2026-01-01T00:00:00Z")
TOTALS = "sensor, count(*) AS n, sum(watts) AS total, avg(watts) AS mean"
START = "strftime(start, '%Y-%m-%dT%H:%M:%S.%gZ') AS window_start"
COLUMN_TYPES = ", columns = {id: BIGINT, sensor: VARCHAR, watts: BIGINT, taken: TIMESTAMP}"
TUMBLED = "SELECT time_bucket(INTERVAL 1 MINUTE, taken) AS start, * FROM readings"
HOPPED = """SELECT time_bucket(INTERVAL 1 MINUTE, taken) - to_minutes(back) AS start, readings.*
            FROM readings, range(5) AS slides(back)"""
IN_SESSIONS = """SELECT max(CASE WHEN opens THEN taken END) OVER w AS start, * FROM (
                   SELECT *, coalesce(taken - lag(taken) OVER w >= INTERVAL 30 SECOND, true) AS opens
                   FROM readings WINDOW w AS (PARTITION BY sensor ORDER BY taken))
                 WINDOW w AS (PARTITION BY sensor ORDER BY taken)"""


def readings(span: timedelta) -> Iterator[str]:
    dice = random.Random(3)
    start, gap = datetime(2025, 1, 1), span / MILLION
    for number in range(MILLION):
        taken = (start + gap * number).isoformat(timespec="milliseconds")
        yield (f'{{"id":{number},"sensor":"s{dice.randrange(100):03}",'
               f'"watts":{dice.randrange(1, 5000)},"taken":"{taken}Z"}}')


def rows_of(cost: Cost) -> list[dict[str, object]]:
    with cost.output.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def agree(ours: object, theirs: object) -> bool:
    if isinstance(ours, float) and isinstance(theirs, float):
        return math.isclose(ours, theirs, rel_tol=1e-12)
    return ours == theirs


def race_duckdb(bench: Bench, ours: list[str | Path], theirs: str, key: list[str], told: str = "",
                days: int = 1) -> list[Cost]:
    """Both read a million readings. Their rows must agree, in any order."""
    data = bench.file(f"readings-{days}-days.jsonl", readings(timedelta(days=days)))
    script = f"""SET threads = 2;
        CREATE VIEW readings AS SELECT * REPLACE (taken::TIMESTAMP AS taken) FROM read_ndjson('{data}'{told});
        COPY ({theirs}) TO '/dev/stdout' (FORMAT json, USE_TMP_FILE false);"""
    costs = bench.race(bench.flowsim("query", "--input", f"readings={data}", *ours),
                       Side(["duckdb", "-c", script]))
    left, right = (sorted(rows_of(cost), key=lambda row: [str(row[name]) for name in key]) for cost in costs)
    require(len(left) == len(right) > 0, f"there were {len(left)} rows, and DuckDB gave {len(right)}")
    for row, other in zip(left, right):
        require(row.keys() == other.keys() and all(agree(row[name], other[name]) for name in row),
                f"DuckDB gave {other} for {row}")
    return costs


def against_duckdb(work: str, costs: list[Cost], limit: float | None) -> Figure:
    ours, theirs = (cost.cpu_seconds for cost in costs)
    return at_most(f"{work}: CPU time against DuckDB", ours / theirs, limit, seconds_of(ours, theirs))


def time_windows(bench: Bench) -> list[Figure]:
    def race(window: str, assigned: str, told: str = "") -> list[Cost]:
        return race_duckdb(bench, [f"SELECT window_start, {TOTALS} FROM {window} GROUP BY window_start, sensor"],
                           f"SELECT {START}, {TOTALS} FROM ({assigned}) GROUP BY start, sensor",
                           ["window_start", "sensor"], told)

    return [
        against_duckdb("One-minute tumble, 1M documents", race("tumble(readings, taken, 1m)", TUMBLED), 1),
        against_duckdb("The same, with DuckDB alone told the columns' types",
                       race("tumble(readings, taken, 1m)", TUMBLED, COLUMN_TYPES), None),
        against_duckdb("Five-minute hop by the minute", race("hop(readings, taken, 1m, 5m)", HOPPED), None),
        against_duckdb("Sessions with a 30-second gap", race("session(readings, taken, 30s)", IN_SESSIONS), None),
    ]


def computed_key(bench: Bench) -> list[Figure]:
    """A hundred keys and a hundred rows a minute, so that most rows make a result of their own."""
    totals = "count(*) AS n, sum(watts) AS total"
    ours = f"""SELECT window_start, substr(sensor, 2) AS meter, {totals}
               FROM tumble(readings, taken, 1m) GROUP BY window_start, meter"""
    theirs = f"SELECT {START}, substr(sensor, 2) AS meter, {totals} FROM ({TUMBLED}) GROUP BY start, meter"
    costs = race_duckdb(bench, [ours], theirs, ["window_start", "meter"], COLUMN_TYPES, days=7)
    return [against_duckdb("One-minute tumble by a computed key, 630,000 results, with DuckDB told the types",
                           costs, 1)]


def row_windows(bench: Bench) -> list[Figure]:
    def entry(label: str, operator: str, order: str = "id", **more: object) -> str:
        return "- " + json.dumps({"type": operator, "label": label, "partition_by": ["sensor"],
                                  "order_by": [{"field": order}], **more})

    entries = bench.file("row-windows.yaml", [
        entry("previous", "WIN_LAG", field="watts"),
        entry("change", "WIN_DELTA", field="watts"),
        entry("so_far", "WIN_RUNNING_SUM", field="watts", frame={"mode": "rows", "preceding": None, "following": 0}),
        entry("smooth", "WIN_MOVING_AVG", field="watts", frame={"mode": "rows", "preceding": 99, "following": 0}),
        entry("place", "WIN_RANK", order="watts"),
    ])
    theirs = """SELECT id, sensor, watts, lag(watts) OVER w AS previous, watts - lag(watts) OVER w AS change,
                  sum(watts) OVER (w ROWS UNBOUNDED PRECEDING) AS so_far, avg(watts) OVER (w ROWS 99 PRECEDING) AS smooth,
                  rank() OVER (PARTITION BY sensor ORDER BY watts) AS place
                FROM readings WINDOW w AS (PARTITION BY sensor ORDER BY id)"""
    costs = race_duckdb(bench, ["--windows", entries, "SELECT id, sensor, watts FROM readings"], theirs, ["id"])
    return [against_duckdb("Five row windows, 1M rows", costs, 2)]


def backfill(bench: Bench) -> list[Figure]:
    data = bench.file("readings-year.jsonl", readings(timedelta(days=365)))
    sql = ("SELECT count(*) AS n, sum(watts) AS total FROM readings "
           "WHERE taken >= :__window_start AND taken < :__window_end")
    hourly = bench.file("hourly.json", [json.dumps({
        "name": "hourly", "workflow": {"data_windows": True}, "tasks": [{"name": "totals", "sql": sql}],
        "policy": {"Cron": {"expression": "0 * * * *"}}})])
    given: list[str | Path] = [hourly, "--input", f"readings={data}"]
    hours, year = bench.race(
        bench.flowsim("workload", "backfill", *given, "--from", YEAR[0], "--to", YEAR[1]),
        bench.flowsim("workload", "run", *given, "--window-start", YEAR[0], "--window-end", YEAR[1]))
    parts = [json.loads(line)["row"] for line in hours.output.read_text().splitlines()]
    whole = json.loads(year.output.read_text())["row"]
    require(len(parts) == 365 * 24 and whole["n"] == MILLION, "windows or documents were lost")
    require({name: sum(part[name] for part in parts) for name in whole} == whole, "the hours do not add up to the year")
    return [at_most("A year of hourly data windows, 1M documents: time against one run over the year",
                    hours.seconds / year.seconds, 3, seconds_of(hours.seconds, year.seconds))]


CASES = [time_windows, computed_key, row_windows, backfill]
