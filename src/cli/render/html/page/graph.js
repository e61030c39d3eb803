// The graph of collections and transforms, from left to right. A collection stands in the column
// after its furthest source, and its transforms stand just before it.

import { html, svg } from "./dom.js";
import { countOf, formatDuration, formatNumber, shorten } from "./format.js";

/** @typedef {{ title: string, facts: string, kind: string, x: number, y: number, width: number }} Box */

const BOX_HEIGHT = 44;
const BOX_PITCH = 56;
const COLUMN_GAP = 44;
/** Room above the boxes for the edges that lead backwards. */
const LOOP_ROOM = 14;

/**
 * Each collection's distance from the inputs. An edge that closes a cycle is not followed.
 * @param {Run} run
 */
function depthsOf(run) {
  /** @type {(number | undefined)[]} */
  const depths = [];
  /** @type {(collection: number) => number} */
  const depthOf = (collection) => {
    const known = depths[collection];
    if (known !== undefined) return known;
    depths[collection] = 0;
    const feeding = run.transforms.filter(({ target }) => target === collection);
    return depths[collection] = Math.max(-1, ...feeding.map(({ source }) => depthOf(source))) + 1;
  };
  return run.collections.map((_, collection) => depthOf(collection));
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {(string | false | undefined)[]} facts
 * @returns {Box}
 */
function boxOf(kind, title, facts) {
  const text = facts.filter(Boolean).join(" · ");
  const width = Math.max(shorten(title, 44).length * 7.9, text.length * 6.9) + 26;
  return { kind, title, facts: text, x: 0, y: 0, width };
}

/**
 * Gives each box its place, and each column one width.
 * @param {Box[][]} columns
 */
function arrange(columns) {
  const height = Math.max(...columns.map((column) => column.length)) * BOX_PITCH + LOOP_ROOM;
  let x = 1;
  for (const column of columns) {
    const width = Math.max(...column.map((box) => box.width));
    const top = (height + LOOP_ROOM - column.length * BOX_PITCH + BOX_PITCH - BOX_HEIGHT) / 2;
    column.forEach((box, row) => Object.assign(box, { x, y: top + row * BOX_PITCH, width }));
    x += width + COLUMN_GAP;
  }
  return { width: x - COLUMN_GAP + 24, height };
}

/**
 * An edge to a box that is not in the next column goes over the top, so that it passes behind none.
 * @param {Box} from
 * @param {Box} to
 */
function drawEdge(from, to) {
  const [x1, y1] = [from.x + from.width, from.y + BOX_HEIGHT / 2];
  const [x2, y2] = [to.x - 1, to.y + BOX_HEIGHT / 2];
  const isNext = x2 > x1 && x2 - x1 <= COLUMN_GAP;
  const way = isNext
    ? `C${x1 + 22},${y1} ${x2 - 26},${y2} ${x2 - 5},${y2}`
    : `h6 q8,0 8,-8 V12 q0,-8 ${x2 > x1 ? 8 : -8},-8 H${x2 - (x2 > x1 ? 22 : 6)} ` +
      `q${x2 > x1 ? 8 : -8},0 ${x2 > x1 ? 8 : -8},8 V${y2 - 8} q0,8 8,8`;
  return svg(
    "g",
    { class: isNext ? "edge" : "edge roundabout" },
    svg("path", { d: `M${x1},${y1} ${way}` }),
    svg("polygon", { points: `${x2},${y2} ${x2 - 6},${y2 - 3.5} ${x2 - 6},${y2 + 3.5}` }),
  );
}

/** @param {Box} box */
function drawBox({ kind, title, facts, x, y, width }) {
  return svg(
    "g",
    { class: `box ${kind}`, transform: `translate(${x},${y})` },
    svg("title", {}, title),
    svg("rect", { width, height: BOX_HEIGHT, rx: kind === "transform" ? 14 : 4 }),
    svg("text", { x: 13, y: 18, class: "name" }, shorten(title, 44)),
    svg("text", { x: 13, y: 35, class: "facts" }, facts),
  );
}

/** @param {Run} run */
export function drawGraph(run) {
  const collections = run.collections.map(({ name, documents, stateRows }) =>
    boxOf("collection", name, [
      countOf(documents, "document"),
      stateRows && `${countOf(stateRows.at(-1) ?? 0, "state row")} left`,
    ])
  );
  const transforms = run.transforms.map(({ name, delay, reads, pending }) =>
    boxOf("transform", name, [
      countOf(reads, "read"),
      delay > 0 && `after ${formatDuration(delay)}`,
      pending > 0 && `${formatNumber(pending)} pending`,
    ])
  );

  const depths = depthsOf(run);
  /** @type {Box[][]} */
  const columns = [];
  collections.forEach((box, index) => (columns[2 * depths[index]] ??= []).push(box));
  run.transforms.forEach(({ target }, index) => {
    (columns[2 * depths[target] - 1] ??= []).push(transforms[index]);
  });
  const size = arrange(columns.filter(Boolean));

  // A wide graph shrinks a little to fit, and then scrolls.
  const graph = svg("svg", {
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    style: `min-width: ${0.75 * size.width}px`,
    role: "img",
    "aria-label": "Collections and transforms",
  });
  run.transforms.forEach(({ source, target }, index) => {
    graph.append(drawEdge(collections[source], transforms[index]));
    graph.append(drawEdge(transforms[index], collections[target]));
  });
  for (const box of [...collections, ...transforms]) graph.append(drawBox(box));
  return html("div", { class: "graph" }, graph);
}
