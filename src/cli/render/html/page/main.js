// The report's page starts here. Its scripts are modules for the sake of the type checker, but
// ../page.cpp joins those that ../embed.cmake lists into one. So each import must be one line, and
// a name at the top of one file must differ from those of all the others.

import { disclosure, html } from "./dom.js";
import { describeClock, RunView } from "./run.js";
import { drawTests } from "./tests.js";

/**
 * Many warnings and notes are folded away, or they would push the picture off the screen.
 * @param {ReportData} report
 */
function drawDiagnostics({ diagnostics }) {
  const drawn = diagnostics.map(({ severity, text }) =>
    html("pre", { class: `message ${severity}` }, text)
  );
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  if (drawn.length - errors <= 2) return drawn;
  const summary = html("summary", {}, `${drawn.length - errors} warnings and notes`);
  return [...drawn.slice(0, errors), disclosure(summary, () => drawn.slice(errors), false)];
}

/** @param {ReportData} report */
function drawReport(report) {
  const verdict = report.hasFailed ? "failed" : "passed";
  return html(
    "main",
    {},
    html(
      "header",
      {},
      html("h1", {}, report.title),
      html("span", { class: `verdict ${verdict}` }, report.summary),
      html(
        "p",
        { class: "aside" },
        `flowsim ${report.command}`,
        report.run && ` · ${describeClock(report.run)}`,
      ),
    ),
    ...drawDiagnostics(report),
    report.omitted &&
      html("p", { class: "notice" }, `To stay small, this leaves out ${report.omitted}.`),
    report.run && new RunView(report.run).element,
    drawTests(report.tests),
  );
}

/**
 * `/` goes to the search field of the run that has the focus, or else of the first that is open.
 * @param {KeyboardEvent} event
 */
function focusSearch(event) {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  const test = document.activeElement?.closest(".tests > details[open]");
  const field = (test ?? document).querySelector(":is(main, details[open]) > .run input");
  if (!(field instanceof HTMLInputElement)) return;
  event.preventDefault();
  field.focus();
  field.select();
}

/** @type {ReportData} */
const reportData = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.title = `${reportData.title} · flowsim ${reportData.command}`;
document.body.append(drawReport(reportData));
document.addEventListener("keydown", focusSearch);
