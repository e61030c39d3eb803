#!/usr/bin/env python3
"""Uses the HTML report in headless Chromium, as a reader would: report_test.py BINARY

Without Chromium on the PATH the status is 77, for a skip, or 1 under CI=true.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from chromium import Tab, launch

ROOT = Path(__file__).resolve().parents[2]
WINDOW = ["--source", f"{ROOT}/specs/window"]
BARS = ".lane .mark rect"


class ReportTest(unittest.TestCase):
    binary: Path
    folder: Path
    tab: Tab

    def open(self, *arguments: str, status: int = 0, stdin: str = "") -> None:
        self.page = self.folder / f"{self.id()}.html"
        ran = subprocess.run([self.binary, *arguments, "--report", self.page], input=stdin, cwd=ROOT,
                             capture_output=True, text=True, check=False)
        self.assertEqual(ran.returncode, status, ran.stderr)
        self.tab.open(self.page)

    def open_window(self) -> None:
        self.open("preview", *WINDOW, "--fixture", "fixtures/window.jsonl")

    def open_parcels(self, *parcels: dict[str, object], status: int = 0) -> None:
        self.open("preview", *WINDOW, "--input", "post/parcels=-", "--time-field", "/at", status=status,
                  stdin="\n".join(json.dumps(parcel) for parcel in parcels))

    def tearDown(self) -> None:
        self.assertEqual(self.tab.complaints, [])
        self.assertEqual([url for url in self.tab.requests if url != "data:,"], [self.page.as_uri()])

    def assert_shows(self, selector: str, *facts: str) -> None:
        text = "\n".join(self.tab.texts(selector))
        for fact in facts:
            self.assertIn(fact, text)

    def test_each_bar_lies_under_the_count_that_it_causes(self) -> None:
        self.open_window()
        self.assert_shows(".graph", "post/parcels", "3 documents", "expire", "3 reads · after 24h")
        self.assertEqual(self.tab.texts(".chart.state text")[:5], ["1", "2", "2", "1", "0"])
        first, second, _ = self.tab.boxes(BARS)
        self.assertAlmostEqual((second["x"] - first["x"]) / first["width"], 9 / 24, places=2)
        rise_to_two = self.tab.boxes(".chart.state text")[1]
        self.assertAlmostEqual(rise_to_two["x"], second["x"], delta=8)
        self.assertLess(rise_to_two["bottom"], first["top"])

    def test_a_click_shows_the_cause(self) -> None:
        self.open_window()
        self.tab.click(".lane .mark circle", 1)
        self.assert_shows(".story h4", "p2 in post/depot-load")
        self.assert_shows(".story", "kilos_24h 42", "fixtures/window.jsonl:4", "arrive.sql:1", "count(*) + 1")
        self.assert_shows(".story details", "fixtures/window.jsonl:2", "inserted into recent", "kilos 40")
        self.tab.click(BARS, 0)
        self.assert_shows(".story", "p1 in post/parcels", "2025-03-04 08:00:00", "deleted from recent")

    def test_the_keyboard_searches_chooses_and_zooms(self) -> None:
        self.open_window()
        self.tab.press("/", *"p1")
        self.assertEqual(self.tab.texts(".story h4"), ["p1 in post/depot-load"])
        self.tab.press("Tab", "/", *"north")
        self.assert_shows("[role=status]", "Nothing was derived under that key. 3 documents")
        self.tab.press("Tab", "/", *"p9")
        self.assertEqual(self.tab.texts(".story h4"), [])

        self.tab.open(self.page)
        self.tab.press("Tab", "Tab", "Tab", "Tab", "ArrowUp")
        self.assertEqual(self.tab.texts(".story h4"), ["p3 in post/parcels"])
        whole = self.tab.boxes(BARS)[-1]
        self.tab.press("+")
        zoomed = self.tab.boxes(BARS)[-1]
        self.assertAlmostEqual(zoomed["width"] / whole["width"], 2, places=1)
        self.tab.press("ArrowRight")
        self.assertLess(self.tab.boxes(BARS)[-1]["x"], zoomed["x"])
        self.tab.press("0")
        self.assertEqual(self.tab.boxes(BARS)[-1], whole)

    def test_markup_and_large_integers_stay_as_they_were_written(self) -> None:
        name = "</script><!--<script><img src=x onerror=alert(1)>"
        self.open_parcels({"parcel": name, "depot": "<b>", "kilos": 2**62 + 1, "at": 0})
        self.assert_shows(".story", f"{name} in post/depot-load", f"kilos_24h {2**62 + 1}")
        self.assert_shows(".lane text", "</script>")
        self.assertEqual(self.tab.each("img, main script", "it.tagName"), [])

    def test_a_long_run_has_whole_charts_and_says_what_it_lists(self) -> None:
        self.open_parcels(*({"parcel": f"p{i}", "depot": f"d{i % 99}", "kilos": 1, "at": i} for i in range(4500)))
        self.assert_shows(".notice", "Only the first 5,000 events")
        self.assert_shows(".graph", "4,500 documents", "4,500 pending", "4,500 state rows")
        self.assert_shows(".names .caption", "peak ≈ 4,500", "peak 4,500")

    def test_a_failed_run_shows_its_error_and_what_came_before(self) -> None:
        self.open_parcels({"parcel": "p1", "depot": "d", "kilos": 2**63 - 1, "at": 0},
                          {"parcel": "p2", "depot": "d", "kilos": 0, "at": 9}, status=1)
        self.assertEqual(self.tab.texts(".verdict"), ["failed"])
        self.assert_shows(".message.error", "/kilos")
        self.assert_shows(".documents", "p1")

    def test_a_session_is_a_bar_that_lists_its_rows(self) -> None:
        self.open("preview", "--source", "specs/sessions", "--fixture", "fixtures/sessions.jsonl", "--drain")
        self.assertEqual(len(self.tab.boxes(".mark.window rect")), 3)
        self.tab.click(".mark.window rect", 0)
        self.assert_shows(".story", "The window of r1 closed", "sessions.jsonl:1", "sessions.jsonl:3",
                          "sessions.jsonl:4")
        self.assertNotIn("sessions.jsonl:2", self.tab.texts(".story")[0])

    def test_a_failing_test_comes_first_with_the_diff_at_its_step(self) -> None:
        project = Path(shutil.copytree(ROOT / "specs/window", self.folder / "window"))
        tests = project / "flow.sim.yaml"
        tests.write_text(tests.read_text().replace("kilos_24h: 9}", "kilos_24h: 13}"))
        self.open("test", "--source", str(project), "exactly-a-day", "count-apart", status=1)
        self.assertEqual(self.tab.texts(".tests .verdict"), ["failed", "passed"])
        self.assert_shows(".steps > .failed", "verify 3 documents in post/depot-load", "/kilos_24h", "13")
        self.assertEqual(len(self.tab.boxes(".timeline")), 1)
        self.tab.evaluate("document.querySelector('.tests > :last-child > summary').focus()")
        self.tab.press("Enter")
        self.assertEqual(len(self.tab.boxes(".timeline")), 2)

    def test_it_follows_the_readers_colour_scheme(self) -> None:
        self.open_window()
        for scheme, is_page_lighter in (("dark", False), ("light", True)):
            self.tab.prefer(scheme)
            page, text = (self.tab.each("body", f"+getComputedStyle(it).{part}.match(/\\d+/)[0]")[0]
                          for part in ("backgroundColor", "color"))
            self.assertGreater(page - text if is_page_lighter else text - page, 150)


def main() -> int:
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        print("this test needs chromium on the PATH")
        return 1 if os.environ.get("CI") == "true" else 77
    with tempfile.TemporaryDirectory() as scratch, launch(program, Path(scratch, "profile")) as tab:
        ReportTest.binary, ReportTest.folder, ReportTest.tab = Path(sys.argv[1]).resolve(), Path(scratch), tab
        ran = unittest.main(argv=[sys.argv[0], *sys.argv[2:]], exit=False)
    return 0 if ran.result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
