import { html } from "./dom.js";
import { formatTime } from "./format.js";

let listCount = 0;

/** The listed documents in order of publication, to choose one from. */
export class DocumentList {
  /**
   * @param {Run} run
   * @param {(doc: Doc) => void} choose
   */
  constructor(run, choose) {
    this.choose = choose;
    this.documents = run.documents;
    this.matching = run.documents;
    /** @type {Doc | undefined} */
    this.current = undefined;
    const list = ++listCount;
    this.rows = new Map(run.documents.map((doc, index) => {
      const row = html(
        "div",
        {
          role: "option",
          id: `document-${list}-${index}`,
          class: doc.causes ? "derived" : "input",
        },
        html("span", {}, formatTime(doc.at)),
        html("span", {}, run.collections[doc.collection].name),
        html("code", {}, doc.json),
      );
      row.addEventListener("click", () => choose(doc));
      return [doc, row];
    }));
    this.element = html(
      "div",
      { class: "documents", role: "listbox", tabindex: 0, "aria-label": "Documents" },
      ...this.rows.values(),
    );
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    // It cannot scroll until it is on the page.
    new ResizeObserver(() => this.highlight(this.current)).observe(this.element);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, number>} */
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };
    if (event.currentTarget === this.element) Object.assign(steps, { Home: -1e9, End: 1e9 });
    if (!(event.key in steps)) return;
    event.preventDefault();
    this.step(steps[event.key]);
  }

  /** @param {number} by */
  step(by) {
    const from = this.current ? this.matching.indexOf(this.current) : -1;
    const next = this.matching[Math.min(Math.max(from + by, 0), this.matching.length - 1)];
    if (next) this.choose(next);
  }

  /** @param {(doc: Doc) => boolean} matches */
  filter(matches) {
    this.matching = this.documents.filter(matches);
    this.element.replaceChildren(...this.matching.flatMap((doc) => this.rows.get(doc) ?? []));
  }

  /** @param {Doc | undefined} doc */
  highlight(doc) {
    if (this.current) this.rows.get(this.current)?.removeAttribute("aria-selected");
    this.current = doc;
    const row = doc && this.rows.get(doc);
    if (!row) return this.element.removeAttribute("aria-activedescendant");
    row.setAttribute("aria-selected", "true");
    this.element.setAttribute("aria-activedescendant", row.id);
    // Only the list scrolls. `scrollIntoView` would move the page away from the timeline too.
    const { scrollTop, clientHeight } = this.element;
    const least = row.offsetTop + row.offsetHeight - clientHeight;
    this.element.scrollTop = Math.min(Math.max(scrollTop, least), row.offsetTop);
  }
}
