import { keysMeantBy, plainKey } from "./json.js";

/** How many earlier reads a story has, as under `--explain`. */
const EARLIER_READS = 20;

/** The data links each event to its causes. This follows those links the other way too. */
export class Links {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    /** @type {Map<Doc, Read[]>} */
    this.readsByDocument = new Map(run.documents.map((doc) => [doc, []]));
    for (const read of run.reads) this.readsOf(this.documentOf(read)).push(read);

    /** @type {Map<Read | TimeWindow, Doc[]>} */
    this.outputsByCause = new Map([...run.reads, ...run.windows].map((cause) => [cause, []]));
    for (const doc of run.documents) {
      for (const cause of doc.causes ?? []) {
        for (const event of [this.readOf(cause), this.windowOf(cause)]) {
          if (event && this.outputsOf(event).at(-1) !== doc) this.outputsOf(event).push(doc);
        }
      }
    }
  }

  /** @param {Read} read */
  documentOf(read) {
    return this.run.documents[read.document];
  }

  /** @param {Read} read */
  transformOf(read) {
    return this.run.transforms[read.transform];
  }

  /** @param {Cause} cause */
  readOf(cause) {
    return cause.read === undefined ? undefined : this.run.reads[cause.read];
  }

  /** @param {Cause} cause */
  windowOf(cause) {
    return cause.window === undefined ? undefined : this.run.windows[cause.window];
  }

  /** @param {Doc} doc */
  readsOf(doc) {
    return this.readsByDocument.get(doc) ?? [];
  }

  /** @param {Read | TimeWindow} event */
  outputsOf(event) {
    return this.outputsByCause.get(event) ?? [];
  }

  /** @param {TimeWindow} timeWindow */
  rowsOf(timeWindow) {
    return timeWindow.reads.map((index) => this.run.reads[index]);
  }

  /**
   * The last reads before this one by the same derivation, with the same shuffle key.
   * @param {Read} read
   */
  earlierThan(read) {
    const earlier = [];
    let index = read.outcome?.previous;
    while (index !== undefined && earlier.length < EARLIER_READS) {
      earlier.unshift(this.run.reads[index]);
      index = this.run.reads[index].outcome?.previous;
    }
    return earlier;
  }

  /**
   * What `--explain` tells of for a key: the documents derived under it, or if there are none, those
   * that have it as their own key or were shuffled by it.
   * @param {string} text
   */
  withKey(text) {
    const meant = keysMeantBy(text);
    const isMeant = (/** @type {string | undefined} */ key) =>
      key !== undefined && (meant.includes(key) || plainKey(key) === text);
    const { documents, collections } = this.run;
    const derived = documents.filter((doc) => doc.causes && isMeant(doc.key));
    const shown = derived.filter((doc) => collections[doc.collection].isShown);
    if (shown.length > 0) return shown;
    if (derived.length > 0) return derived;
    return documents.filter((doc) =>
      isMeant(doc.key) || this.readsOf(doc).some((read) => isMeant(read.outcome?.shuffleKey))
    );
  }

  /**
   * The reads and windows that a document comes from, and those that it leads to.
   * @param {Doc} doc
   */
  eventsAround(doc) {
    /** @type {Set<Read | TimeWindow>} */
    const events = new Set(this.readsOf(doc));
    const ancestors = new Set([doc]);
    for (const ancestor of ancestors) {
      for (const cause of ancestor.causes ?? []) {
        const timeWindow = this.windowOf(cause);
        const read = this.readOf(cause);
        if (timeWindow) {
          for (const one of [timeWindow, ...this.rowsOf(timeWindow)]) events.add(one);
        }
        if (!read) continue;
        ancestors.add(this.documentOf(read));
        for (const sibling of this.readsOf(this.documentOf(read))) events.add(sibling);
      }
    }
    return events;
  }
}
