import { button, disclosure, html } from "./dom.js";
import { countOf, formatTime, shorten } from "./format.js";
import { membersOf, plainKey } from "./json.js";

/** A chain through a self-read can be very long. Past this many hops, the reader asks for more. */
const MOST_HOPS = 12;

/**
 * @param {string | undefined} was
 * @param {string | undefined} now
 */
function drawValue(was, now) {
  if (was === now) return [now];
  return [html("del", {}, was ?? "absent"), " → ", html("ins", {}, now ?? "absent")];
}

/**
 * An object, a member at a time so that it wraps between them.
 * @param {string} json
 * @param {string} [before] Members that differ from this object's show both values.
 */
function drawObject(json, before) {
  const areObjects = json.startsWith("{") && (before ?? json).startsWith("{");
  if (!areObjects || (json === "{}" && (before ?? json) === json)) {
    return html("code", { class: "object" }, ...drawValue(before ?? json, json));
  }
  const [members, old] = [membersOf(json), membersOf(before ?? json)];
  const drawn = html("code", { class: "object" });
  for (const name of new Set([...members.keys(), ...old.keys()])) {
    const value = drawValue(old.get(name), members.get(name));
    drawn.append(html("span", {}, html("i", {}, name), " ", ...value), " ");
  }
  return drawn;
}

/** @param {Change} change */
function drawChange({ table, before, after }) {
  let [kind, verb] = ["updated", "updated in"];
  if (before === undefined) [kind, verb] = ["inserted", "inserted into"];
  if (after === undefined) [kind, verb] = ["deleted", "deleted from"];
  const row = drawObject(after ?? before ?? "", before);
  return html("div", { class: `change ${kind}` }, html("span", {}, `${verb} ${table}`), " ", row);
}

/** @param {Run["states"][number]} state */
function drawState({ before, after, isPart }) {
  const verb = before === after
    ? "left the state alone"
    : `changed ${isPart ? "part of " : ""}the state`;
  const title = html("span", {}, `its transaction ${verb}`);
  return html(
    "div",
    { class: "change updated" },
    title,
    !(isPart && before === after) && drawObject(after, before),
  );
}

/** Tells where a document came from, as `--explain` does, and what became of it. */
export class StoryTeller {
  /**
   * @param {import("./links.js").Links} links
   * @param {(doc: Doc) => void} choose
   */
  constructor(links, choose) {
    this.links = links;
    this.run = links.run;
    this.choose = choose;
    this.hasClockMoved = this.run.times.length > 1;
  }

  /** @param {Doc} doc */
  tell(doc) {
    const { name } = this.run.collections[doc.collection];
    const from = doc.causes ? "" : ` from ${doc.origin}`;
    const reads = this.links.readsOf(doc);
    return html(
      "article",
      {},
      html(
        "h4",
        {},
        shorten(plainKey(doc.key), 80) || "A document",
        html("span", {}, ` in ${name}`),
      ),
      html("p", { class: "aside" }, `published ${formatTime(doc.at)}${from}`),
      drawObject(doc.json),
      doc.causes && html("h5", {}, "Where it came from"),
      doc.causes && html("ol", { class: "hops" }, ...this.hopsBackFrom(doc)),
      reads.length > 0 && html("h5", {}, "What read it"),
      html("ol", { class: "hops" }, ...reads.map((read) => this.drawConsequence(read))),
    );
  }

  /**
   * A document that was combined from several goes back by the last of them.
   * @param {Doc} first
   */
  hopsBackFrom(first) {
    const hops = [];
    /** @type {Doc | undefined} */
    let doc = first;
    while (doc?.causes && hops.length < MOST_HOPS) {
      /** @type {Cause} */
      const cause = doc.causes.at(-1) ?? {};
      const timeWindow = this.links.windowOf(cause);
      /** @type {Read | undefined} */
      const read = this.links.readOf(cause) ?? (timeWindow && this.links.rowsOf(timeWindow).at(-1));
      const others = doc.causes.slice(0, -1).flatMap((other) => this.links.readOf(other) ?? []);
      const hop = html("li");
      if (timeWindow) hop.append(this.drawWindow(timeWindow, this.links.readOf(cause)));
      else if (read) hop.append(this.drawCause(read, cause, hops.length === 0));
      else hop.append(html("p", {}, "No one read prompted it. It came as a transaction ended."));
      const combined = `Combined with what ${countOf(others.length, "other read")} emitted`;
      hop.append(this.drawReads(combined, others, false));
      if (doc.moreCauses) {
        hop.append(
          html(
            "p",
            { class: "aside" },
            `Combined with ${countOf(doc.moreCauses, "unlisted document")}`,
          ),
        );
      }
      hops.push(hop);
      doc = read && this.links.documentOf(read);
    }
    if (doc?.causes) hops.push(html("li", {}, "The chain goes on from ", this.link(doc)));
    return hops;
  }

  /**
   * @param {Read} read
   * @param {Cause} cause
   * @param {boolean} isNearest
   */
  drawCause(read, cause, isNearest) {
    const statement = cause.statement === undefined
      ? undefined
      : this.run.statements[cause.statement];
    const earlier = this.links.earlierThan(read);
    const key = shorten(plainKey(read.outcome?.shuffleKey ?? ""), 40);
    return html(
      "div",
      {},
      ...this.drawRead(read),
      drawObject(this.links.documentOf(read).json),
      statement && html("p", { class: "aside" }, `emitted by ${statement.where}`),
      statement && html("pre", {}, statement.text),
      ...this.drawChanges(read),
      this.drawReads(`${countOf(earlier.length, "earlier read")} of ${key}`, earlier, isNearest),
    );
  }

  /**
   * @param {TimeWindow} timeWindow
   * @param {Read | undefined} prompt The read that made it give a result.
   */
  drawWindow(timeWindow, prompt) {
    const { group, start, end, closedAt } = timeWindow;
    const rows = this.links.rowsOf(timeWindow);
    const closed = closedAt === undefined
      ? "was still open"
      : `closed${this.hasClockMoved ? ` at ${formatTime(closedAt)}` : ""}`;
    return html(
      "div",
      {},
      html(
        "p",
        {},
        "The window ",
        plainKey(group) && "of ",
        html("b", {}, plainKey(group)),
        ` ${closed}`,
      ),
      html("p", { class: "aside" }, `${formatTime(start)} to ${formatTime(end)}`),
      ...prompt ? this.drawRead(prompt, "It gave this when ") : [],
      this.drawReads(
        rows.length === 1 ? "Its last row" : `Its last ${rows.length} rows`,
        rows,
        true,
      ),
    );
  }

  /** @param {Read} read */
  drawConsequence(read) {
    const outputs = this.links.outputsOf(read);
    const { name } = this.links.transformOf(read);
    if (!read.outcome) {
      const fate = this.run.cut ? "after the listed events" : "and had not run by the end";
      return html("li", {}, html("b", {}, name), ` was due at ${formatTime(read.at)}, ${fate}`);
    }
    const { emitted, isLate, isUncommitted } = read.outcome;
    const links = outputs.flatMap((output, index) => [index > 0 ? ", " : ": ", this.link(output)]);
    const what = emitted > 0 ? countOf(emitted, "document") : "nothing";
    return html(
      "li",
      {},
      html("p", {}, html("b", {}, name), ` emitted ${what}`, ...links),
      this.hasClockMoved && html("p", { class: "aside" }, formatTime(read.at)),
      isUncommitted && html("p", { class: "trouble" }, "The run failed in this transaction."),
      isLate && html("p", { class: "trouble" }, "It came after its window had closed."),
      ...this.drawChanges(read),
    );
  }

  /**
   * @param {string} title
   * @param {Read[]} reads
   * @param {boolean} isOpen
   */
  drawReads(title, reads, isOpen) {
    if (reads.length === 0) return "";
    const draw = (/** @type {Read} */ read) => {
      const hasChanges = (read.outcome?.changes.length ?? 0) > 0;
      const source = !hasChanges && drawObject(this.links.documentOf(read).json);
      return html("li", {}, ...this.drawRead(read), source, ...this.drawChanges(read));
    };
    return disclosure(
      html("summary", {}, title),
      () => [html("ol", {}, ...reads.map(draw))],
      isOpen,
    );
  }

  /**
   * @param {Read} read
   * @param {string} lead What the sentence starts with.
   */
  drawRead(read, lead = "") {
    const source = this.links.documentOf(read);
    const from = source.causes ? this.run.collections[source.collection].name : source.origin;
    const { name } = this.links.transformOf(read);
    const facts = [this.hasClockMoved && formatTime(read.at), source.causes && source.origin];
    return [
      html("p", {}, lead, html("b", {}, name), " read ", this.link(source), ` from ${from}`),
      html("p", { class: "aside" }, facts.filter(Boolean).join(" · ")),
    ];
  }

  /** @param {Read} read */
  drawChanges({ outcome }) {
    if (!outcome) return [];
    const { changes, moreChanges, state } = outcome;
    const drawn = changes.map(drawChange);
    if (moreChanges) {
      drawn.push(html("p", { class: "aside" }, `and changed ${countOf(moreChanges, "more row")}`));
    }
    if (state !== undefined) drawn.push(drawState(this.run.states[state]));
    return drawn;
  }

  /** @param {Doc} doc */
  link(doc) {
    const label = shorten(plainKey(doc.key), 40) || "a document";
    return button(label, () => this.choose(doc), { class: "link" });
  }
}
