import { Axis, AXIS_HEIGHT, GUTTER } from "./axis.js";
import { button, html, svg } from "./dom.js";
import { formatTime, shorten } from "./format.js";
import { Lane } from "./lane.js";

/** @typedef {import("./chart.js").Chart | Lane} Track */
/** @typedef {{ choose: (doc: Doc) => void, step: (by: number) => void }} Chooser */

const HEADING_HEIGHT = 24;
const TIMELINE_HELP = "Drag or ← → to move · Ctrl and wheel, or + −, to zoom · ↑ ↓ to choose";

/**
 * Tracks, one under another, on one axis of time. It holds what is in view and what is chosen, turns
 * the pointer and the keys into changes to those, and draws everything again after each.
 */
export class Timeline {
  /**
   * @param {import("./tracks.js").Sheet} sheet
   * @param {Run["cut"]} cut
   * @param {Chooser} chooser
   */
  constructor({ title, span, groups }, cut, chooser) {
    this.groups = groups;
    this.cut = cut && cut.at >= span.from && cut.at < span.to ? cut : undefined;
    this.chooser = chooser;
    this.axis = new Axis(span);
    /** @type {Set<Read | TimeWindow>} */
    this.chosen = new Set();
    /** @type {{ track: Track, top: number, caption: SVGTextElement }[]} */
    this.laidOut = [];
    this.cursor = svg("line", {
      class: "cursor",
      y1: AXIS_HEIGHT,
      y2: "100%",
      visibility: "hidden",
    });
    this.picture = svg("svg", { width: "100%" });
    this.status = html("p", { class: "help" }, TIMELINE_HELP);
    this.frame = html(
      "div",
      { class: "timeline", tabindex: 0, role: "group", "aria-label": `${title}. ${TIMELINE_HELP}` },
      this.picture,
    );
    const heading = html("header", {}, html("h3", {}, title), this.makeButtons());
    this.element = html(
      "section",
      { class: this.axis.isOneInstant ? "still" : "" },
      heading,
      this.frame,
      this.status,
    );

    this.followPointer();
    this.frame.addEventListener("keydown", (event) => this.onKey(event));
    // Drawing changes the frame's height, which an observer must not do to what it observes.
    new ResizeObserver(() => this.resize()).observe(heading);
  }

  makeButtons() {
    const { axis, cut } = this;
    const listed = (cut?.at ?? 0) - axis.start;
    const showListed = () => axis.show(axis.start - 0.02 * listed, 1.07 * listed);
    return html(
      "div",
      { class: "buttons" },
      cut && listed > 0 && button("Listed events", () => this.change(showListed)),
      button("−", () => this.zoom(1 / 2), { "aria-label": "Zoom out" }),
      button("+", () => this.zoom(2), { "aria-label": "Zoom in" }),
      button("Whole run", () => this.zoom(0)),
    );
  }

  resize() {
    const { axis } = this;
    if (this.frame.clientWidth === 0) return;
    axis.width = this.frame.clientWidth;
    const view = axis.view;
    axis.view = axis.whole;
    for (const { tracks } of this.groups) {
      for (const track of tracks) if (track instanceof Lane) track.fit(axis);
    }
    this.change(() => axis.view = view);
  }

  /** @param {() => void} move */
  change(move) {
    move();
    this.draw();
  }

  /**
   * Zooms about a chosen mark if one is in view, so that it stays there.
   * @param {number} factor 0 shows the whole.
   */
  zoom(factor) {
    const { axis } = this;
    const { from, to } = axis.view;
    const inView = this.chosenMarks().find((mark) => mark.from >= from && mark.from <= to);
    const pivot = inView?.from ?? (from + to) / 2;
    this.change(() => factor > 0 ? axis.zoom(factor, pivot) : axis.view = axis.whole);
  }

  chosenMarks() {
    return this.groups
      .flatMap(({ tracks }) => tracks.flatMap((track) => track instanceof Lane ? track.marks : []))
      .filter((mark) => this.chosen.has(mark.event));
  }

  /**
   * Picks these out, and moves to them if none is in view.
   * @param {Set<Read | TimeWindow>} events
   */
  highlight(events) {
    const { axis } = this;
    this.chosen = events;
    const marks = this.chosenMarks();
    const areInView = marks.some(({ from, to }) => to >= axis.view.from && from <= axis.view.to);
    if (marks.length > 0 && !areInView) axis.show(marks[0].from - axis.length / 2, axis.length);
    if (this.laidOut.length > 0) this.draw();
  }

  draw() {
    const { axis } = this;
    const plots = svg("g");
    const names = svg("g", { class: "names" }, svg("rect", { width: GUTTER, height: "100%" }));
    let top = AXIS_HEIGHT;
    this.laidOut = [];
    for (const { heading, tracks } of this.groups) {
      if (heading) {
        names.append(svg("rect", { class: "band", y: top, width: "100%", height: HEADING_HEIGHT }));
        names.append(svg("text", { class: "heading", x: 10, y: top + 16 }, shorten(heading, 90)));
        top += HEADING_HEIGHT;
      }
      for (const track of tracks) {
        plots.append(svg("g", { transform: `translate(0,${top})` }, track.draw(axis, this.chosen)));
        const caption = svg("text", { class: "caption", x: 10, y: top + 33 }, track.caption());
        const name = svg("text", { x: 10, y: top + 18 }, shorten(track.name, 15));
        name.append(svg("title", {}, track.name));
        names.append(name, caption, svg("line", { x2: "100%", y1: top, y2: top }));
        this.laidOut.push({ track, top, caption });
        top += track.height;
      }
    }
    this.picture.setAttribute("height", `${top}`);
    this.picture.replaceChildren(axis.draw(top), plots, this.drawCut(), this.cursor, names);
  }

  drawCut() {
    if (!this.cut) return "";
    const x = this.axis.x(this.cut.at);
    return svg("line", { class: "cut", x1: x, x2: x, y1: AXIS_HEIGHT, y2: "100%" });
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    const box = this.picture.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    const { track, top = 0 } = this.laidOut.findLast((one) => one.top <= y) ?? {};
    const mark = x >= GUTTER && track instanceof Lane ? track.markAt(x, y - top) : undefined;
    return { x, mark };
  }

  /** @param {MouseEvent} [event] Absent once the pointer has left. */
  hover(event) {
    const { x = 0, mark } = event ? this.pointOf(event) : {};
    const time = x >= GUTTER && !this.axis.isOneInstant ? this.axis.timeAt(x) : undefined;
    this.cursor.setAttribute("transform", `translate(${x})`);
    this.cursor.setAttribute("visibility", time === undefined ? "hidden" : "visible");
    this.frame.classList.toggle("pointing", mark !== undefined);
    for (const { track, caption } of this.laidOut) caption.textContent = track.caption(time);
    const until = mark && mark.to > mark.from ? ` to ${formatTime(mark.to)}` : "";
    this.status.textContent = mark
      ? `${formatTime(mark.from)}${until} · ${mark.label}`
      : TIMELINE_HELP;
  }

  followPointer() {
    const { axis, frame } = this;
    /** @type {{ x: number, hasMoved: boolean } | undefined} */
    let drag;
    frame.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      drag = { x: event.clientX, hasMoved: false };
      frame.setPointerCapture(event.pointerId);
    });
    frame.addEventListener("pointermove", (event) => {
      const moved = drag ? drag.x - event.clientX : 0;
      if (drag && (drag.hasMoved || Math.abs(moved) > 4)) {
        drag = { x: event.clientX, hasMoved: true };
        this.change(() => axis.pan(moved / (axis.width - GUTTER)));
      }
      this.hover(event);
    });
    frame.addEventListener("pointerup", (event) => {
      const doc = drag && !drag.hasMoved ? this.pointOf(event).mark?.doc : undefined;
      if (doc) this.chooser.choose(doc);
    });
    frame.addEventListener("lostpointercapture", () => drag = undefined);
    frame.addEventListener("pointerleave", () => this.hover());
    // A bare wheel scrolls the page. A pinch on a trackpad arrives as a wheel with Ctrl.
    frame.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const factor = 2 ** (Math.min(Math.max(-event.deltaY, -50), 50) / 100);
      this.change(() => axis.zoom(factor, axis.timeAt(this.pointOf(event).x)));
    }, { passive: false });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
      "+": () => this.zoom(2),
      "=": () => this.zoom(2),
      "-": () => this.zoom(1 / 2),
      "0": () => this.zoom(0),
      ArrowLeft: () => this.change(() => this.axis.pan(-0.2)),
      ArrowRight: () => this.change(() => this.axis.pan(0.2)),
      ArrowUp: () => this.chooser.step(-1),
      ArrowDown: () => this.chooser.step(1),
    };
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  }
}
