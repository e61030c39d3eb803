import { html } from "./dom.js";
import { countOf, formatDuration, formatTime } from "./format.js";
import { drawGraph } from "./graph.js";
import { Links } from "./links.js";
import { DocumentList } from "./list.js";
import { StoryTeller } from "./story.js";
import { Timeline } from "./timeline.js";
import { sheetsOf } from "./tracks.js";

/** A search tells of this many of a key's documents, the last ones. The list has the others. */
const MOST_STORIES = 20;

/**
 * Such as "2025-03-03 08:00:00 to 2025-03-05 09:00:00 UTC, 2d 1h of simulated time".
 * @param {Run} run
 */
export function describeClock({ times }) {
  const [start, end] = [times[0], times[times.length - 1]];
  if (start === end) return `The clock stood at ${formatTime(start)} UTC`;
  const length = formatDuration(end - start).split(" ").slice(0, 2).join(" ");
  return `${length} of simulated time, from ${formatTime(start)} to ${formatTime(end)} UTC`;
}

/** One run: its graph, timeline and documents, and beside them the story of what is chosen. */
export class RunView {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.links = new Links(run);
    const choose = (/** @type {Doc} */ doc) => this.show([doc]);
    this.list = new DocumentList(run, choose);
    this.teller = new StoryTeller(this.links, choose);
    const chooser = { choose, step: (/** @type {number} */ by) => this.list.step(by) };
    this.timelines = sheetsOf(this.links).map((sheet) => new Timeline(sheet, run.cut, chooser));
    this.story = html("div", {
      class: "story",
      tabindex: 0,
      role: "region",
      "aria-label": "Story",
    });
    this.found = html("p", { class: "aside", role: "status" });

    const field = html("input", {
      type: "search",
      placeholder: "Search for a key  ( / )",
      "aria-label": "Search for a key",
      spellcheck: "false",
    });
    field.addEventListener("input", () => this.search(field.value.trim()));
    field.addEventListener("keydown", (event) => this.list.onKey(event));

    const main = html(
      "div",
      {},
      drawGraph(run),
      run.cut && html("p", { class: "notice" }, this.describeCut(run.cut)),
      ...this.timelines.map((timeline) => timeline.element),
      html("section", {}, html("header", {}, html("h3", {}, "Documents")), this.list.element),
    );
    this.element = html(
      "div",
      { class: "run" },
      main,
      html("aside", {}, field, this.found, this.story),
    );
    this.search("");
  }

  /** @param {NonNullable<Run["cut"]>} cut */
  describeCut({ events, at }) {
    return `Only the first ${countOf(events, "event")} are listed, up to ${formatTime(at)}. ` +
      "The counts and charts cover the whole run, and from there on a lane shows how often it read.";
  }

  /** @param {string} text */
  search(text) {
    const { documents, collections, cut } = this.run;
    if (text === "") {
      this.list.filter(() => true);
      this.found.textContent = "";
      // The last result has the most behind it. Past a cut, nothing sets the last listed apart.
      const inOrder = cut ? documents : documents.toReversed();
      const example = inOrder.find((doc) => doc.causes && collections[doc.collection].isShown) ??
        inOrder.find((doc) => doc.causes) ?? inOrder.at(0);
      if (!example) this.found.textContent = "No document was published.";
      return this.show(example ? [example] : []);
    }
    const keyed = new Set(this.links.withKey(text));
    this.list.filter((doc) =>
      keyed.has(doc) || doc.json.includes(text) || doc.origin.includes(text)
    );
    const { matching } = this.list;
    if (keyed.size === 0) {
      const hint = cut ? " For a later one, run flowsim preview --explain." : "";
      this.found.textContent = `No listed document has that key.${hint} ` +
        `${countOf(matching.length, "document")} with that text.`;
      return this.show(matching.slice(0, 1));
    }
    const told = [...keyed].slice(-MOST_STORIES);
    const what = told.every((doc) => doc.causes) ? "" : "Nothing was derived under that key. ";
    const some = told.length < keyed.size ? `, the last ${told.length} of them here` : "";
    this.found.textContent = `${what}${countOf(keyed.size, "document")} with that key${some}.`;
    this.show(told);
  }

  /** @param {Doc[]} docs */
  show(docs) {
    // Following a link removes it, and the keyboard's place would go with it.
    if (this.story.contains(document.activeElement)) this.story.focus({ preventScroll: true });
    this.story.replaceChildren(...docs.map((doc) => this.teller.tell(doc)));
    this.story.scrollTop = 0;
    this.list.highlight(docs[0]);
    const events = new Set(docs.flatMap((doc) => [...this.links.eventsAround(doc)]));
    for (const timeline of this.timelines) timeline.highlight(events);
  }
}
