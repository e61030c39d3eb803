import { svg } from "./dom.js";
import { formatNumber } from "./format.js";

/** @typedef {import("./axis.js").Axis} Axis */

const CHART_HEIGHT = 68;

/**
 * The outline of a series in which each value holds until the next, as a path.
 * @param {Axis} axis
 * @param {number[]} times
 * @param {number[]} heights In pixels above `floor`.
 * @param {number} floor
 */
export function stepPath(axis, times, heights, floor) {
  const steps = times.map((time, index) => `H${axis.x(time)}V${floor - heights[index]}`);
  return `M${axis.x(times[0])},${floor}${steps.join("")}`;
}

/** A track of a timeline that shows one count as it rises and falls. */
export class Chart {
  /**
   * @param {string} name
   * @param {string} kind Its class, which gives its colour.
   * @param {number[]} times
   * @param {number[]} values
   * @param {{ highs?: number[], isRough?: boolean }} more The most that it reached on the way to each
   *     value, and whether the values are only nearly right.
   */
  constructor(name, kind, times, values, { highs = values, isRough = false }) {
    this.sign = isRough ? "≈ " : "";
    this.name = name;
    this.kind = kind;
    this.times = times;
    this.values = values;
    /** Of what is in view, which sets the scale. */
    this.peak = Math.max(...highs);
    this.highs = highs;
    this.height = this.peak > 0 ? CHART_HEIGHT : 40;
  }

  /** @param {number} [time] Where the pointer is. */
  caption(time) {
    if (time === undefined) {
      return this.peak > 0 ? `peak ${this.sign}${formatNumber(this.peak)}` : "none";
    }
    const value = this.values[this.times.findLastIndex((at) => at <= time)];
    const isInRun = value !== undefined && time <= this.times[this.times.length - 1];
    return isInRun ? `${this.sign}${formatNumber(value)} here` : "";
  }

  /**
   * The last value gets a little room after the end of the run, or it might have no width at all.
   * @param {Axis} axis
   */
  rightEnd(axis) {
    return axis.x(this.times[this.times.length - 1]) + 24;
  }

  /** @param {Axis} axis */
  draw(axis) {
    const first = Math.max(this.times.findLastIndex((time) => time <= axis.view.from), 0);
    const last = this.times.findLastIndex((time) => time <= axis.view.to);
    this.peak = Math.max(this.values[first], ...this.highs.slice(first, last + 1));
    if (this.peak === 0) return undefined;
    const floor = this.height - 1;
    const scale = (this.height - 20) / this.peak;
    const heights = this.values.map((value) => Math.min(value, this.peak) * scale);
    const spikes = this.highs.map((high, index) =>
      high > this.values[index] && high <= this.peak
        ? `M${axis.x(this.times[index])},${floor - heights[index]}V${floor - high * scale}`
        : ""
    );
    const outline = `${stepPath(axis, this.times, heights, floor)}H${this.rightEnd(axis)}`;
    return svg(
      "g",
      { class: `chart ${this.kind}` },
      svg("path", { class: "area", d: `${outline}V${floor}Z` }),
      svg("path", { class: "outline", d: outline + spikes.join("") }),
      ...this.drawValues(axis, heights.map((height) => floor - height)),
    );
  }

  /**
   * Writes its value on each step that is wide enough.
   * @param {Axis} axis
   * @param {number[]} tops
   */
  drawValues(axis, tops) {
    const starts = [...this.values.keys()].filter((i) => this.values[i] !== this.values[i - 1]);
    return starts.flatMap((index, step) => {
      const text = formatNumber(this.values[index]);
      const left = axis.x(Math.max(this.times[index], axis.view.from));
      const right = step + 1 < starts.length
        ? axis.x(this.times[starts[step + 1]])
        : this.rightEnd(axis);
      if (right - left < text.length * 7 + 8) return [];
      return [svg("text", { x: left + 5, y: tops[index] - 4 }, text)];
    });
  }
}
