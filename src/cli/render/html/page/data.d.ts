// The JSON that ../report.cpp and ../run_data.cpp write into the page. A time is in microseconds from 1970. A number
// named after a list, such as `document`, is an index into that list of the same `Run`. Users' JSON
// stays text, since parsing would round its integers, and ends in an ellipsis if it was clipped.

interface ReportData {
  command: "preview" | "test";
  title: string;
  /** The outcome, in a few words. */
  summary: string;
  hasFailed?: true;
  /** What belongs to no one test, as the terminal shows it. Errors come first. */
  diagnostics: { severity: "error" | "warning" | "note"; text: string }[];
  /** Of a preview that got as far as running. */
  run?: Run;
  tests: Test[];
  /** What was left out to keep the file small, if anything. */
  omitted: string;
}

interface Test {
  name: string;
  verdict: "passed" | "failed" | "skipped";
  where: string;
  /** Why it failed or was skipped, with any diff, and remarks. */
  message: string;
  steps: { text: string; length?: number; where: string; hasFailed?: true; didNotRun?: true }[];
  run?: Run;
}

interface Run {
  collections: Collection[];
  transforms: Transform[];
  /** When each series was sampled, from the clock's start to its end. A value holds until the next. */
  times: number[];
  pendingReads: number[];
  /** The most since the sample before, if any came and went between samples. */
  mostPendingReads?: number[];
  statements: { where: string; text: string }[];
  documents: Doc[];
  reads: Read[];
  windows: TimeWindow[];
  /** What transactions did to the state of a module, or if it is large, to a part. */
  states: { before: string; after: string; isPart?: true }[];
  /** Set if only the first events are listed: how many, and the time of the last. */
  cut?: { events: number; at: number };
}

interface Collection {
  name: string;
  /** How many were published in the whole run. */
  documents: number;
  /** The preview printed it. */
  isShown?: true;
  /** A series, if its derivation has tables. */
  stateRows?: number[];
}

interface Transform {
  name: string;
  /** Both are collections. */
  source: number;
  target: number;
  delay: number;
  reads: number;
  pending: number;
  /** A series, if the run was cut. */
  readsSoFar?: number[];
}

interface Doc {
  collection: number;
  at: number;
  /** A JSON array. */
  key: string;
  json: string;
  /** The line of input that it descends from. */
  origin: string;
  /** One for each emitted document that was combined into it. An input has none. */
  causes?: Cause[];
  /** How many more there were, past the listed events. */
  moreCauses?: number;
}

interface Cause {
  read?: number;
  window?: number;
  statement?: number;
}

interface Read {
  transform: number;
  document: number;
  /** When it ran, or is due. */
  at: number;
  /** Absent if it did not run among the listed events. */
  outcome?: Outcome;
}

interface Outcome {
  /** A JSON array. Absent under `shuffle: any`. */
  shuffleKey?: string;
  /** The derivation's last read with that key before this one. */
  previous?: number;
  /** How many documents, whether or not they are listed. */
  emitted: number;
  changes: Change[];
  /** How many more rows it changed. */
  moreChanges?: number;
  state?: number;
  isLate?: true;
  /** The run failed in its transaction. */
  isUncommitted?: true;
}

interface Change {
  table: string;
  before?: string;
  after?: string;
}

interface TimeWindow {
  collection: number;
  /** A JSON array of what it is grouped by. */
  group: string;
  /** These two are in the time of its rows, which need not be the clock's. */
  start: number;
  end: number;
  /** By the clock. Absent for a window as it gave an early result. */
  closedAt?: number;
  /** Its last rows. */
  reads: number[];
}
