// What goes on a run's timeline. Each derivation has its count of state rows, and under that the
// reads and windows that cause it.

import { Chart } from "./chart.js";
import { countOf, DAY, formatDuration } from "./format.js";
import { newsIn, plainKey } from "./json.js";
import { Lane } from "./lane.js";

/** @typedef {import("./links.js").Links} Links */
/** @typedef {import("./lane.js").Mark} Mark */
/** @typedef {{ heading: string, tracks: (Chart | Lane)[] }} Group */
/** @typedef {{ title: string, span: import("./axis.js").Span, groups: Group[] }} Sheet */

const RATE_SPANS = 160;

/**
 * Such as "p2 → count 2".
 * @param {string} subject
 * @param {Doc[]} outputs
 * @param {Doc} [source]
 */
function labelWithOutputs(subject, outputs, source) {
  if (outputs.length === 0) return subject;
  const news = outputs.length === 1 && newsIn(outputs[0], source);
  return [subject, news || countOf(outputs.length, "document")].filter(Boolean).join(" → ");
}

/**
 * @param {Read} read
 * @param {Links} links
 * @returns {Mark}
 */
function markOfRead(read, links) {
  const source = links.documentOf(read);
  const outputs = links.outputsOf(read);
  const trouble = read.outcome?.isUncommitted ? "not committed" : read.outcome?.isLate && "late";
  const pending = !read.outcome && !links.run.cut && "pending";
  const remark = trouble || pending;
  const subject = plainKey(source.key) || source.origin;
  return {
    event: read,
    doc: outputs.length === 1 ? outputs[0] : source,
    from: links.transformOf(read).delay > 0 ? source.at : read.at,
    to: read.at,
    kind: trouble ? "trouble" : pending || "",
    label: labelWithOutputs(subject, outputs, source) + (remark ? ` (${remark})` : ""),
  };
}

/**
 * @param {TimeWindow} timeWindow
 * @param {Links} links
 * @param {boolean} isOnClock
 * @returns {Mark}
 */
function markOfWindow(timeWindow, links, isOnClock) {
  const { start, end, closedAt, group } = timeWindow;
  const outputs = links.outputsOf(timeWindow).slice(-1);
  const lastRow = links.rowsOf(timeWindow).at(-1);
  const source = lastRow && links.documentOf(lastRow);
  return {
    event: timeWindow,
    doc: outputs[0] ?? source,
    from: start,
    to: end,
    tail: isOnClock && closedAt !== undefined && closedAt > end ? closedAt : undefined,
    kind: "window",
    label: labelWithOutputs(plainKey(group), outputs, source),
  };
}

/**
 * How many reads there were in each of some equal spans of time, after the listed events.
 * @param {Run} run
 * @param {Transform} transform
 */
function unlistedReads({ times, cut }, { readsSoFar }) {
  const end = times[times.length - 1];
  if (!cut || !readsSoFar || cut.at >= end) return undefined;
  const edges = Array.from(
    { length: RATE_SPANS + 1 },
    (_, i) => cut.at + (end - cut.at) * i / RATE_SPANS,
  );
  // Between two samples, the reads are taken to have come evenly.
  const totals = edges.map((edge) => {
    const last = Math.min(
      Math.max(times.findLastIndex((time) => time <= edge), 0),
      times.length - 2,
    );
    const share = (edge - times[last]) / (times[last + 1] - times[last]);
    return readsSoFar[last] + share * (readsSoFar[last + 1] - readsSoFar[last]);
  });
  if (totals[0] === totals[RATE_SPANS]) return undefined;
  return { times: edges, rates: totals.map((total, i) => (totals[i + 1] ?? total) - total) };
}

/**
 * @param {Links} links
 * @param {number} collection
 */
function clockTracksOf(links, collection) {
  const { run } = links;
  const { stateRows } = run.collections[collection];
  const lanes = run.transforms.flatMap((transform, index) => {
    if (transform.target !== collection) return [];
    const reads = run.reads.filter((read) => read.transform === index);
    const note = transform.delay > 0 ? `waits ${formatDuration(transform.delay)}` : "reads at once";
    const marks = reads.map((read) => markOfRead(read, links));
    return [new Lane(transform.name, note, marks, unlistedReads(run, transform))];
  });
  if (!stateRows) return lanes;
  return [new Chart("state rows", "state", run.times, stateRows, { isRough: !!run.cut }), ...lanes];
}

/**
 * @param {Links} links
 * @param {number} collection
 * @param {boolean} isOnClock
 */
function windowTracksOf(links, collection, isOnClock) {
  const windows = links.run.windows.filter((one) => one.collection === collection);
  // A window is listed again for each early result. Only its last form gets a bar.
  const isOutgrown = (/** @type {TimeWindow} */ early, /** @type {number} */ index) =>
    early.closedAt === undefined &&
    windows.findLastIndex(({ group, start, end }) =>
        start <= early.start && end >= early.end && group === early.group
      ) > index;
  const marks = windows
    .filter((one, index) => !isOutgrown(one, index))
    .map((one) => markOfWindow(one, links, isOnClock));
  return marks.length > 0 ? [new Lane("windows", "start to close", marks)] : [];
}

/** @param {number[]} times */
function spanOf(times) {
  return {
    from: times.reduce((a, b) => Math.min(a, b)),
    to: times.reduce((a, b) => Math.max(a, b)),
  };
}

/**
 * One timeline, or two if the windows lie far from the clock, as when nothing set it. On one axis
 * each would then shrink to a point.
 * @param {Links} links
 * @returns {Sheet[]}
 */
export function sheetsOf(links) {
  const { run } = links;
  const groupsOf = (/** @type {(collection: number) => (Chart | Lane)[]} */ tracksOf) =>
    run.collections
      .map(({ name }, collection) => ({ heading: name, tracks: tracksOf(collection) }))
      .filter(({ tracks }) => tracks.length > 0);
  const clockTimes = [
    ...run.times,
    ...run.reads.flatMap((read) => [links.documentOf(read).at, read.at]),
  ];
  const windowTimes = run.windows.flatMap(({ start, end }) => [start, end]);
  const clock = spanOf(clockTimes);
  const both = spanOf([...clockTimes, ...windowTimes]);
  const windows = windowTimes.length > 0 ? spanOf(windowTimes) : clock;
  const lengths = clock.to - clock.from + windows.to - windows.from;
  const areApart = both.to - both.from > Math.min(10 * lengths, lengths + 365 * DAY);

  const groups = groupsOf((id) => [
    ...clockTracksOf(links, id),
    ...areApart ? [] : windowTracksOf(links, id, true),
  ]);
  const pending = new Chart(
    "pending reads",
    "waiting",
    run.times,
    run.pendingReads,
    { highs: run.mostPendingReads },
  );
  groups.push({ heading: "", tracks: [pending] });
  const onClock = { title: "Simulated time", span: areApart ? clock : both, groups };
  if (!areApart) return [onClock];
  const windowGroups = groupsOf((id) => windowTracksOf(links, id, false));
  const title = "Windows, in their rows' time";
  return [{ title, span: windows, groups: windowGroups }, onClock];
}
