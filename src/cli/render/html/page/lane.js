import { GUTTER } from "./axis.js";
import { stepPath } from "./chart.js";
import { svg } from "./dom.js";
import { shorten } from "./format.js";

/** @typedef {import("./axis.js").Axis} Axis */

/**
 * A dot if it lasts no time, and otherwise a bar.
 * @typedef {object} Mark
 * @property {Read | TimeWindow} event
 * @property {Doc | undefined} doc What choosing it chooses.
 * @property {number} from
 * @property {number} to
 * @property {number} [tail] A line goes on from the bar to here.
 * @property {string} kind Its classes.
 * @property {string} label
 */

/** @typedef {{ mark: Mark, left: number, right: number, y: number, label?: { x: number, text: string } }} Placed */

const ROW_HEIGHT = 20;
const MOST_ROWS = 12;
/** How many rows high a lane is if its marks are too many to label. */
const CROWDED_ROWS = 4;
const LETTER_WIDTH = 6.7;
const LANE_PADDING = 6;

/**
 * Puts each interval in the first row that has room, and gives their rows.
 * @param {[number, number][]} intervals
 */
function packIntoRows(intervals) {
  /** @type {number[]} */
  const ends = [];
  return intervals.map(([left, right]) => {
    const free = ends.findIndex((end) => end <= left);
    const row = free < 0 ? ends.length : free;
    ends[row] = right;
    return row;
  });
}

/**
 * A label goes inside its bar if it fits, or else after the mark, or else before it.
 * @param {Placed} placed
 * @param {Axis} axis
 */
function labelOf({ mark, left, right }, axis) {
  const text = shorten(mark.label, 52);
  const width = text.length * LETTER_WIDTH + 10;
  const inside = Math.max(left, GUTTER);
  if (Math.min(right, axis.width) - inside >= width) return { x: inside + 6, text };
  const after = Math.max(right, axis.x(mark.tail ?? mark.to)) + 8;
  return { x: after + width <= axis.width || left - width < GUTTER ? after : left - width, text };
}

/**
 * A track of a timeline that shows the reads of one transform, or the windows of one derivation.
 * Marks that would overlap go in rows, with labels. Where that takes more rows than the lane has,
 * they are drawn thin and bare, until zooming in thins them out.
 */
export class Lane {
  /**
   * @param {string} name
   * @param {string} note
   * @param {Mark[]} marks
   * @param {{ times: number[], rates: number[] }} [unlisted] How often it read after the marks end.
   */
  constructor(name, note, marks, unlisted) {
    this.name = name;
    this.note = note;
    this.marks = marks.toSorted((a, b) => a.from - b.from);
    this.unlisted = unlisted;
    this.height = 0;
    this.rowCount = 0;
    /** @type {Placed[]} */
    this.placed = [];
  }

  caption() {
    return this.note;
  }

  /**
   * Takes the height that the whole span needs, and keeps it while zooming.
   * @param {Axis} axis
   */
  fit(axis) {
    const needed = this.placeWithLabels(axis, MOST_ROWS)?.rowCount ?? CROWDED_ROWS;
    this.rowCount = Math.max(needed, this.unlisted ? CROWDED_ROWS : 1);
    this.height = Math.max(this.rowCount * ROW_HEIGHT + 2 * LANE_PADDING, 42);
  }

  /**
   * @param {Axis} axis
   * @returns {Placed[]}
   */
  inView(axis) {
    return this.marks
      .filter(({ from, to, tail }) => (tail ?? to) >= axis.view.from && from <= axis.view.to)
      .map((mark) => ({ mark, left: axis.x(mark.from), right: axis.x(mark.to), y: 0 }));
  }

  /**
   * @param {Axis} axis
   * @param {number} mostRows
   */
  placeWithLabels(axis, mostRows) {
    const placed = this.inView(axis);
    if (placed.length > mostRows * axis.width / 30) return undefined;
    const rows = packIntoRows(placed.map((one) => {
      const { x, text } = one.label = labelOf(one, axis);
      const end = Math.max(axis.x(one.mark.tail ?? one.mark.to), x + text.length * LETTER_WIDTH);
      return [Math.min(one.left - 5, x), end + 5];
    }));
    placed.forEach((one, index) => one.y = LANE_PADDING + (rows[index] + 0.5) * ROW_HEIGHT);
    const rowCount = Math.max(0, ...rows) + 1;
    return rowCount <= mostRows ? { placed, rowCount } : undefined;
  }

  /** @param {Axis} axis */
  placeCrowded(axis) {
    const placed = this.inView(axis);
    const rows = packIntoRows(placed.map(({ left, right }) => [left, right + 4]));
    const pitch = (this.height - 2 * LANE_PADDING) / (Math.max(0, ...rows) + 1);
    placed.forEach((one, index) => one.y = LANE_PADDING + (rows[index] + 0.5) * pitch);
    return { placed, thickness: Math.min(Math.max(pitch - 1, 1), 4) };
  }

  /**
   * @param {Axis} axis
   * @param {Set<Read | TimeWindow>} chosen
   */
  draw(axis, chosen) {
    const labelled = this.placeWithLabels(axis, this.rowCount);
    const { placed, thickness } = labelled
      ? { ...labelled, thickness: 16 }
      : this.placeCrowded(axis);
    this.placed = placed;
    const [plain, picked] = [svg("g", { class: "plain" }), svg("g")];
    for (const one of placed) {
      if (chosen.has(one.mark.event)) {
        picked.append(drawMark(one, Math.max(thickness, 4), axis, "chosen"));
      } else plain.append(drawMark(one, thickness, axis, ""));
    }
    return svg(
      "g",
      { class: labelled ? "lane" : "lane crowded" },
      this.drawUnlisted(axis),
      plain,
      picked,
    );
  }

  /** @param {Axis} axis */
  drawUnlisted(axis) {
    if (!this.unlisted) return undefined;
    const { times, rates } = this.unlisted;
    const scale = (this.height - 24) / (Math.max(...rates) || 1);
    const outline = stepPath(axis, times, rates.map((rate) => rate * scale), this.height);
    return svg("path", { class: "unlisted", d: `${outline}V${this.height}Z` });
  }

  /**
   * The mark nearest to a point in the lane, if one is near.
   * @param {number} x
   * @param {number} y
   */
  markAt(x, y) {
    let [nearest, least] = [/** @type {Mark | undefined} */ (undefined), 12];
    for (const { mark, left, right, y: middle, label } of this.placed) {
      const from = Math.min(left, label?.x ?? left);
      const to = Math.max(right, label ? label.x + label.text.length * LETTER_WIDTH : right);
      const distance = Math.hypot(Math.max(from - x, x - to, 0), y - middle);
      if (distance < least) [nearest, least] = [mark, distance];
    }
    return nearest;
  }
}

/**
 * @param {Placed} placed
 * @param {number} thickness
 * @param {Axis} axis
 * @param {string} emphasis
 */
function drawMark({ mark, left, right, y, label }, thickness, axis, emphasis) {
  const bar = {
    x: left,
    y: y - thickness / 2,
    width: Math.max(right - left, 2),
    height: thickness,
  };
  return svg(
    "g",
    { class: `mark ${mark.kind} ${emphasis}` },
    mark.tail !== undefined && label &&
      svg("path", { d: `M${right},${y}H${axis.x(mark.tail)}m0,-4v8` }),
    mark.from === mark.to
      ? svg("circle", { cx: left, cy: y, r: Math.min(Math.max(thickness / 2, 1.5), 4.5) })
      : svg("rect", { ...bar, rx: label ? 3 : 0 }),
    label && svg("text", { x: label.x, y: y + 4 }, label.text),
  );
}
