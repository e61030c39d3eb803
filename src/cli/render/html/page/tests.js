// A section for each test: its steps, the failure at the step where it came, and its run.

import { disclosure, html } from "./dom.js";
import { formatDuration } from "./format.js";
import { RunView } from "./run.js";

/** Drawing a run takes a moment, so later failures are drawn when they are opened. */
const MOST_OPEN_TESTS = 5;

/** @param {Test} test */
function drawMessage({ message, verdict }) {
  return message && html("pre", { class: `message ${verdict}` }, message);
}

/** @param {Test} test */
function drawTestBody(test) {
  const steps = test.steps.map(({ text, length, where, hasFailed, didNotRun }) =>
    html(
      "li",
      { class: hasFailed ? test.verdict : didNotRun ? "not-run" : "passed" },
      html(
        "span",
        {},
        text,
        length !== undefined && ` ${formatDuration(length)}`,
        didNotRun && " (not run)",
      ),
      html("span", { class: "aside" }, where),
      hasFailed && drawMessage(test),
    )
  );
  return [
    html("ol", { class: "steps" }, ...steps),
    !test.steps.some((step) => step.hasFailed) && drawMessage(test),
    test.run && new RunView(test.run).element,
  ];
}

/** @param {Test[]} tests Failures first. */
export function drawTests(tests) {
  const drawn = html("div", { class: "tests" });
  tests.forEach((test, index) => {
    const summary = html(
      "summary",
      {},
      html("span", { class: `verdict ${test.verdict}` }, test.verdict),
      html("h2", {}, test.name),
      html("span", { class: "aside" }, test.where),
    );
    const isOpen = tests.length === 1 || (test.verdict === "failed" && index < MOST_OPEN_TESTS);
    drawn.append(disclosure(summary, () => drawTestBody(test), isOpen));
  });
  return drawn;
}
