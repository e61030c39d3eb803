// Runs instances of one TypeScript module for flowsim, which speaks to it in lines on standard
// input and output. protocol.hpp describes them.

import { IDerivation } from "flowsim/base_class.ts";
import { enter, install, turnEventLoop, waitFor, World } from "flowsim/world.ts";

interface Description {
  /** In base64. */
  source: string;
  methods: string[];
  isV2: boolean;
}

type Method = (given?: unknown) => unknown;
type Stage = "load" | "read" | "flush" | "commit" | "reset";

/** One shard. */
class Instance {
  world = new World();
  derivation: Record<string, Method> = {};
  /** The states that it has returned in this transaction. */
  updates: unknown[] = [];
  /** Under V2 every shard flushes before any commits, so replies must wait for their turn. */
  held: string | undefined;
}

/** What a transform is given. The parts that few modules look at are worked out on demand. */
class Read {
  doc: { _meta?: { uuid?: string } };
  declare transform?: number;
  #line: string;

  constructor(transform: number, line: string) {
    this.doc = JSON.parse(line.slice(line.indexOf("\t") + 1));
    if (transform > 0) this.transform = transform;
    this.#line = line;
  }

  get shuffle(): unknown {
    const json = this.#line.slice(this.#line.indexOf("{"), this.#line.indexOf("\t"));
    if (json) return JSON.parse(json);
    throw new Error("flowsim gives a read its `shuffle` only if the module's text has that word");
  }

  /** Flow packs the time and a sequence into `clock`, and the writer and flags into `node`. */
  get uuid(): { node: string; clock: string } {
    const [low, middle, high, tail, writer] = this.doc._meta!.uuid!.split("-");
    const sequenceAndFlags = BigInt(`0x${tail}`);
    const time = BigInt(`0x${high.slice(1)}${middle}${low}`);
    return {
      node: String((BigInt(`0x${writer}`) << 16n) | (sequenceAndFlags & 0x3ffn)),
      clock: String((time << 4n) | ((sequenceAndFlags >> 10n) & 0xfn)),
    };
  }
}

// The module is imported from a data URL, which needs no file and can reach no sibling. Stacks
// abbreviate such a URL, but keep what comes before its comma.
const MODULE_PREFIX = "data:application/typescript;module;base64,";
const MODULE_URL = /data:application\/typescript;module;base64,[\w+/=.#]*/g;
const MODULE_FRAME = new RegExp(`${MODULE_URL.source}:(\\d+):(\\d+)`);
const FLUSH_AT = 1 << 15;

const readInput = Deno.stdin.readSync.bind(Deno.stdin);
const writeOutput = Deno.stdout.writeSync.bind(Deno.stdout);
const exit = Deno.exit;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

let instances: Instance[] = [];
let shardCount = 1;
let imports = 0;

// Where the work stands, for the report of a failure.
let current = new Instance();
let stage: Stage = "load";
let readIndex = 0;
let isImporting = false;
let isSynchronising = false;
/** The shards that have had their reads in the open transaction, under V2. */
let flushing: Instance[] = [];
let stray: { reason: unknown } | undefined;

const chunk = new Uint8Array(1 << 16);
let lines: string[] = [];
let nextLineAt = 0;
let unfinishedLine = "";
let replies = "";
let unfinishedLog = "";

function nextLine(): string {
  while (nextLineAt === lines.length) {
    const size = readInput(chunk);
    if (size === null) exit(0);
    lines = decoder.decode(chunk.subarray(0, size!), { stream: true }).split("\n");
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = lines.pop()!;
    nextLineAt = 0;
  }
  return lines[nextLineAt++];
}

function reply(line: string): void {
  if (current.held === undefined) {
    replies += line;
  } else {
    current.held += line;
  }
}

function sendReplies(): void {
  const bytes = encoder.encode(replies);
  replies = "";
  for (let sent = 0; sent < bytes.length;) sent += writeOutput(bytes.subarray(sent));
}

function placeIn(stack: string | undefined): { line?: number; column?: number } {
  const frame = MODULE_FRAME.exec(stack ?? "");
  return frame ? { line: Number(frame[1]), column: Number(frame[2]) } : {};
}

function print(text: string, isStdout: boolean): void {
  const whole = (unfinishedLog + text).split("\n");
  unfinishedLog = whole.pop()!;
  // Flow's first runtime moves the console off its protocol's stream only after the import.
  const breaksFlow = isStdout && isImporting && !description.isV2;
  const warning = breaksFlow ? { breaksFlow, ...placeIn(new Error().stack) } : {};
  for (const line of whole) {
    reply(`L${JSON.stringify({ text: line.toWellFormed(), ...warning })}\n`);
  }
  // At once, in case the module now hangs, unless that would confirm a commit too early.
  if (!isSynchronising) sendReplies();
}

function finishLog(): void {
  if (unfinishedLog) print("\n", false);
}

/** Ends the parts that come before the current one, since the failure is not theirs. */
function reportFailure(message: string, stack: string | undefined, facts: object): void {
  finishLog();
  if (current.held !== undefined) {
    for (const earlier of flushing) {
      if (earlier === current) break;
      replies += `${earlier.held ?? ""}C\n`;
    }
    replies += current.held;
  }
  const text = message.replace(/\n\s+at .*/gs, "").replace(MODULE_URL, "the module").toWellFormed();
  const failure = { message: text, stage, read: readIndex, ...placeIn(stack), ...facts };
  replies += `F${JSON.stringify(failure)}\n`;
  sendReplies();
}

/** Deno's own advice names flags that flowsim does not have. */
const ADVICE: [RegExp, string][] = [
  [/Requires net access/, "a module reaches the network only under --allow-net"],
  [/Requires \w+ access/, "in Flow, a module has no files, environment or subprocesses"],
  [/--cached-only/, "run once with --allow-net, so that Deno can download it"],
  [/not a dependency/, "Flow ships only the module: move that code into it, or import it by URL"],
];

function reportThrown(thrown: unknown): void {
  const isStray = stray !== undefined && thrown === stray.reason;
  const isError = thrown instanceof Error;
  const message = (isError ? `${thrown.name}: ${thrown.message}` : Deno.inspect(thrown))
    .replace(/, run again with the --allow-\w+ flag/, "")
    .replace(/^TypeError: (SyntaxError.*)[^]*/, "$1");
  const advice = ADVICE.find(([sign]) => sign.test(message))?.[1];
  const hint = advice ?? (isStray ? "nothing awaited this promise: await it in flush" : undefined);
  reportFailure(message, isError ? thrown.stack : undefined, { isStray, hint });
}

function throwAnyStray(): void {
  if (stray) throw stray.reason;
}

function switchTo(instance: Instance): void {
  current = instance;
  enter(instance.world);
}

/** The first shard of a V2 transaction replies at once, and the others hold theirs back. */
function begin(instance: Instance, micros: string): void {
  switchTo(instance);
  instance.world.now = Math.floor(Number(micros) / 1000);
  if (flushing.length > 0) instance.held ??= "";
}

async function open(line: string): Promise<void> {
  const { shard, shards, now, seed, state, range } = JSON.parse(line.slice(1));
  shardCount = shards;
  begin(instances[shard] = new Instance(), now);
  current.world.seed = seed;
  stage = "load";
  // A fragment makes it another module, with globals of its own, but is compiled only once.
  isImporting = true;
  const module = await waitFor(import(`${MODULE_PREFIX}${description.source}#${++imports}`));
  isImporting = false;
  if (typeof module.Derivation !== "function") {
    throw new TypeError("the module exports no class called Derivation");
  }
  current.derivation = new module.Derivation({ state, range });
  for (const method of description.methods) {
    if (typeof current.derivation[method] !== "function") {
      throw new TypeError(`Derivation has no method ${method}`);
    }
  }
  reply("O\n");
}

async function reset(line: string): Promise<void> {
  const { shard, now, seed } = JSON.parse(line.slice(1));
  begin(instances[shard], now);
  current.world.seed = seed;
  stage = "reset";
  await waitFor(current.derivation.reset());
}

function publish(prefix: string, documents: unknown, from: string): void {
  if (!Array.isArray(documents)) {
    const given = documents instanceof Promise
      ? "a promise"
      : Deno.inspect(documents, { depth: 0 });
    throw new TypeError(`${from} must return an array of documents, and gave ${given}`);
  }
  for (const document of documents) reply(`${prefix}${JSON.stringify(document) ?? "null"}\n`);
}

function read(line: string): void {
  const afterTransform = line.indexOf(" ");
  const transform = Number(line.slice(0, afterTransform));
  current.world.seed = line.slice(afterTransform + 1, afterTransform + 17);
  const method = description.methods[transform];
  publish(`D${readIndex} `, current.derivation[method](new Read(transform, line)), method);
}

function endPart(): void {
  finishLog();
  reply(current.updates.length > 0 ? `C${JSON.stringify(current.updates.splice(0))}\n` : "C\n");
}

function commitV1(): void {
  stage = "commit";
  const started = current.derivation.startCommit({ runtimeCheckpoint: {} });
  if (typeof started !== "object" || started === null || started instanceof Promise) {
    throw new TypeError("startCommit must return an object at once, such as {}");
  }
  if ("state" in started && started.state) current.updates.push(started.state);
  endPart();
}

interface Flushed {
  published?: unknown;
  state?: { updated?: unknown };
  more?: boolean;
}

async function commitV2(): Promise<void> {
  stage = "flush";
  // As text, so that no shard sees another's objects, or what it does to them later.
  let patches = "[]";
  for (let more = true; more;) {
    more = false;
    const updated: unknown[] = [];
    for (const instance of flushing) {
      switchTo(instance);
      const given = await waitFor(instance.derivation.flush(JSON.parse(patches)));
      const isResponse = typeof given === "object" && given !== null && !Array.isArray(given);
      const flushed: Flushed = isResponse ? { published: [], ...given } : { published: given };
      publish("U", isResponse ? flushed.published ?? [] : given, "flush");
      more ||= Boolean(flushed.more);
      if (!flushed.state) continue;
      const state = JSON.parse(JSON.stringify(flushed.state));
      instance.updates.push(state);
      updated.push(state.updated);
    }
    patches = JSON.stringify(updated);
  }
  for (const instance of flushing.splice(0)) {
    switchTo(instance);
    replies += instance.held ?? "";
    instance.held = undefined;
    endPart();
  }
}

async function runPart(line: string): Promise<void> {
  // Under --time-field there is a part for each read, and `split` is slow.
  const afterShard = line.indexOf(" ");
  const afterNow = line.indexOf(" ", afterShard + 1);
  const reads = parseInt(line.slice(afterNow + 1));
  const careful = line.endsWith("careful");
  begin(instances[Number(line.slice(1, afterShard))], line.slice(afterShard + 1, afterNow));
  if (description.isV2) flushing.push(current);
  stage = "read";
  readIndex = 0;
  while (current.world.nextDue <= current.world.now) {
    current.world.fireTimer();
    await turnEventLoop();
  }
  for (; readIndex < reads; readIndex++) {
    if (careful) reply(`R${readIndex}\n`);
    if (careful || replies.length > FLUSH_AT) sendReplies();
    read(nextLine());
    if (!careful) continue;
    await turnEventLoop();
    throwAnyStray();
  }
  if (description.isV2) {
    if (flushing.length === shardCount) await commitV2();
    return;
  }
  // The inherited `flush` gives nothing, and to wait for it would cost more than a read.
  if (current.derivation.flush !== IDerivation.prototype.flush) {
    stage = "flush";
    publish("U", await waitFor(current.derivation.flush()), "flush");
  }
  commitV1();
}

/** A stray rejection shows only once the event loop turns, so no commit is confirmed before. */
async function synchronise(): Promise<void> {
  isSynchronising = true;
  await turnEventLoop();
  isSynchronising = false;
  if (stray) {
    replies = replies.replace(/^[^L].*\n/gm, "");
    stage = "flush";
  }
  throwAnyStray();
  sendReplies();
}

function startAfresh(): void {
  instances = [];
  flushing = [];
  stray = undefined;
  isImporting = false;
  switchTo(new Instance());
}

async function serve(): Promise<void> {
  let hasFailed = false;
  while (true) {
    const line = nextLine();
    if (line[0] === "N") {
      // What the last instances left running must not be blamed on the next.
      if (hasFailed) await turnEventLoop();
      hasFailed = false;
      startAfresh();
    }
    if (hasFailed) continue;
    try {
      if (line[0] === "T") await runPart(line);
      else if (line[0] === "Y") await synchronise();
      else if (line[0] === "O") await open(line);
      else if (line[0] === "Z") await reset(line);
    } catch (thrown) {
      reportThrown(thrown);
      hasFailed = true;
    }
  }
}

function noteStray(event: Event, reason: unknown): void {
  event.preventDefault();
  stray ??= { reason };
}

addEventListener("unhandledrejection", (event) => noteStray(event, event.reason));
addEventListener("error", (event) => noteStray(event, event.error));
// Throwing would let the module catch its own exit.
Deno.exit = (status = 0) => {
  reportFailure(`the module exited with status ${status}`, new Error().stack, { hasExited: true });
  return exit(status);
};
Object.assign(Error, { stackTraceLimit: 100 });
install(print);

replies = "H\n";
sendReplies();
const description: Description = JSON.parse(nextLine());
await serve();
