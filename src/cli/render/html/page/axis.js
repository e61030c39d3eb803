import { svg } from "./dom.js";
import { DAY, formatTime, HOUR, MINUTE, SECOND } from "./format.js";

/** @typedef {{ from: number, to: number }} Span */

/** The width of the names at the left of a timeline. */
export const GUTTER = 132;
export const AXIS_HEIGHT = 36;

const TICK_STEPS = [
  ...[1, 10, 100, 1e3, 1e4, 1e5].flatMap((unit) => [unit, 2 * unit, 5 * unit]),
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 7, 14, 28, 91, 182, 365, 1826, 3652, 36524, 365242].map((count) => count * DAY),
];

/** The part of a span of time that is in view, and where on the screen each instant falls. */
export class Axis {
  /** @param {Span} span */
  constructor({ from, to }) {
    this.start = from;
    this.isOneInstant = from === to;
    const length = to - from || SECOND;
    /** With margins, the larger for the labels of the last marks. */
    this.whole = { from: from - 0.02 * length, to: from + 1.05 * length };
    this.view = this.whole;
    this.width = 800;
  }

  get length() {
    return this.view.to - this.view.from;
  }

  /**
   * Far outside the view it stops, since browsers misdraw huge coordinates.
   * @param {number} time
   */
  x(time) {
    const share = Math.min(Math.max((time - this.view.from) / this.length, -1), 2);
    return GUTTER + share * (this.width - GUTTER);
  }

  /** @param {number} x */
  timeAt(x) {
    return this.view.from + (x - GUTTER) / (this.width - GUTTER) * this.length;
  }

  /**
   * Shows as much of this as lies in the whole.
   * @param {number} from
   * @param {number} length
   */
  show(from, length) {
    const fitted = Math.min(Math.max(length, 10), this.whole.to - this.whole.from);
    const start = Math.min(Math.max(from, this.whole.from), this.whole.to - fitted);
    this.view = { from: start, to: start + fitted };
  }

  /**
   * @param {number} factor Above 1 to move in.
   * @param {number} pivot The time that stays where it is.
   */
  zoom(factor, pivot) {
    this.show(pivot - (pivot - this.view.from) / factor, this.length / factor);
  }

  /** @param {number} share Of the view's width. */
  pan(share) {
    this.show(this.view.from + share * this.length, this.length);
  }

  ticks() {
    if (this.isOneInstant) return [this.start];
    const least = this.length * 84 / Math.max(this.width - GUTTER, 84);
    const step = TICK_STEPS.find((one) => one >= least) ?? least;
    const first = Math.ceil(this.view.from / step);
    const count = Math.floor(this.view.to / step) - first + 1;
    return Array.from({ length: count }, (_, index) => (first + index) * step);
  }

  /**
   * The labels along the top, and a line down from each.
   * @param {number} height
   */
  draw(height) {
    const drawn = svg("g", { class: "axis" });
    const ticks = this.ticks();
    const areDays = !this.isOneInstant && ticks.length > 1 && (ticks[1] - ticks[0]) % DAY === 0;
    let lastDate = "";
    for (const tick of ticks) {
      const x = this.x(tick);
      const [date, clock] = formatTime(tick).split(" ");
      const label = areDays ? date : clock.replace(/^(\d\d:\d\d):00$/, "$1");
      drawn.append(svg("line", { x1: x, x2: x, y1: AXIS_HEIGHT - 16, y2: height }));
      if (x > this.width - label.length * 7.5) continue;
      drawn.append(svg("text", { x: x + 4, y: AXIS_HEIGHT - 7 }, label));
      if (!areDays && date !== lastDate) {
        drawn.append(svg("text", { x: Math.min(x, this.width - 70), y: 13, class: "date" }, date));
      }
      lastDate = date;
    }
    return drawn;
  }
}
