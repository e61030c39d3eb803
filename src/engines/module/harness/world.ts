// What a module sees of the outside: a simulated clock and timers, seeded chance, and a console
// that leads to flowsim. `install` replaces Deno's own, once, before any module is imported.

interface Timer {
  due: number;
  period: number | undefined;
  handle: TimerHandle;
  run: () => void;
}

/** Passes for both the number that browsers return and the object that Node does. */
class TimerHandle {
  constructor(readonly id: number) {}
  ref = () => this;
  unref = () => this;
  hasRef = () => true;
  [Symbol.toPrimitive] = () => this.id;
}

const MASK = (1n << 64n) - 1n;

/** The time, timers and chance of one instance of the module. */
export class World {
  /** In milliseconds. It runs ahead of the simulated clock by what this transaction has slept. */
  now = 0;
  /** In hexadecimal. Each read brings its own, so sharding cannot change what it draws. */
  seed = "";
  #state = 0n;
  /** By due time, and then in the order that they were set. */
  #timers: Timer[] = [];
  #timersSet = 0;

  /** SplitMix64. */
  draw(): bigint {
    if (this.seed) {
      this.#state = BigInt(`0x${this.seed}`);
      this.seed = "";
    }
    let mixed = this.#state = (this.#state + 0x9e3779b97f4a7c15n) & MASK;
    mixed = ((mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n) & MASK;
    mixed = ((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn) & MASK;
    return mixed ^ (mixed >> 31n);
  }

  setTimer(run: () => void, delay: unknown, repeats: boolean): TimerHandle {
    const wait = Math.max(Math.trunc(Number(delay)) || 0, repeats ? 1 : 0);
    const handle = new TimerHandle(++this.#timersSet);
    this.#schedule({ due: this.now + wait, period: repeats ? wait : undefined, handle, run });
    return handle;
  }

  clearTimer(handle: unknown): void {
    const at = this.#timers.findIndex((timer) => timer.handle.id === Number(handle));
    if (at >= 0) this.#timers.splice(at, 1);
  }

  get nextDue(): number {
    return this.#timers.length > 0 ? this.#timers[0].due : Infinity;
  }

  /** Sleeps until the next timer, in no wall time, and runs it. */
  fireTimer(): void {
    const timer = this.#timers.shift()!;
    this.now = Math.max(this.now, timer.due);
    if (timer.period) this.#schedule({ ...timer, due: this.now + timer.period });
    timer.run();
  }

  #schedule(timer: Timer): void {
    const before = this.#timers.findLastIndex((other) => other.due <= timer.due);
    this.#timers.splice(before + 1, 0, timer);
  }
}

let world = new World();
/** Requests and the like that are under way. A timer that raced with one would always win. */
let realWork = 0;

export function enter(next: World): void {
  world = next;
}

const { setImmediate } = process.getBuiltinModule("node:timers");

/** Lets every promise that can settle do so, and Deno notice any stray rejection. */
export function turnEventLoop(): Promise<void> {
  return new Promise((resume) => setImmediate(resume));
}

const realSetTimeout = setTimeout;

/** Awaits a module's promise, firing its timers in order whenever nothing else can happen. */
export async function waitFor<T>(value: T | Promise<T>): Promise<T> {
  let isSettled = false;
  const promise = Promise.resolve(value);
  const settle = () => void (isSettled = true);
  promise.then(settle, settle);
  // Most never wait at all, and a turn of the event loop costs more than a transaction.
  for (let tick = 0; tick < 8 && !isSettled; tick++) await undefined;
  while (!isSettled) {
    await turnEventLoop();
    if (isSettled) break;
    if (realWork === 0 && world.nextDue < Infinity) {
      world.fireTimer();
    } else {
      await new Promise((resume) => realSetTimeout(resume, 1));
    }
  }
  return await promise;
}

function define(target: object, members: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(members)) {
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

function installClock(): void {
  // A proxy, unlike a subclass, keeps `instanceof` true of dates that were made elsewhere.
  const SimulatedDate = new Proxy(Date, {
    construct: (real, given, made) =>
      Reflect.construct(real, given.length > 0 ? given : [world.now], made),
    apply: (real) => new real(world.now).toString(),
  });
  define(Date, { now: () => world.now });
  define(Date.prototype, { constructor: SimulatedDate });
  define(globalThis, { Date: SimulatedDate });
  define(performance, { now: () => world.now, timeOrigin: 0 });

  const formats = Intl.DateTimeFormat.prototype;
  const realFormat = Object.getOwnPropertyDescriptor(formats, "format")!.get!;
  const realParts = formats.formatToParts;
  Object.defineProperty(formats, "format", {
    get() {
      return (date: Date | number = world.now) => realFormat.call(this)(date);
    },
  });
  define(formats, {
    formatToParts(this: Intl.DateTimeFormat, date: Date | number = world.now) {
      return realParts.call(this, date);
    },
  });

  if (!("Temporal" in globalThis)) return;
  const instant = () => Temporal.Instant.fromEpochMilliseconds(world.now);
  const zoned = (zone = "UTC") => instant().toZonedDateTimeISO(zone);
  define(Temporal.Now, {
    instant,
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone?: string) => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone?: string) => zoned(zone).toPlainDate(),
    plainTimeISO: (zone?: string) => zoned(zone).toPlainTime(),
  });
}

/** Has the methods that return promises count as real work until those settle. */
function countAsRealWork(target: object, names: string[]): void {
  for (const name of names) {
    const real = Reflect.get(target, name);
    define(target, {
      async [name](...given: unknown[]) {
        realWork++;
        try {
          return await Reflect.apply(real, this ?? target, given);
        } finally {
          realWork--;
        }
      },
    });
  }
}

function installTimers(): void {
  type Callback = (...given: unknown[]) => void;
  const setter = (repeats: boolean) => (run: Callback, delay?: number, ...given: unknown[]) =>
    world.setTimer(() => run(...given), delay, repeats);
  const clear = (handle: unknown) => world.clearTimer(handle);
  define(globalThis, {
    setTimeout: setter(false),
    setInterval: setter(true),
    clearTimeout: clear,
    clearInterval: clear,
  });
  countAsRealWork(globalThis, ["fetch"]);
  countAsRealWork(Response.prototype, ["arrayBuffer", "blob", "formData", "json", "text"]);
  countAsRealWork(SubtleCrypto.prototype, ["decrypt", "digest", "encrypt", "sign", "verify"]);
}

function installChance(): void {
  const getRandomValues = <T extends ArrayBufferView>(view: T): T => {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let at = 0; at < bytes.length; at++) bytes[at] = Number(world.draw() & 0xffn);
    return view;
  };
  const randomUUID = () => {
    const hex = ((world.draw() << 64n) | world.draw()).toString(16).padStart(32, "0");
    const variant = "89ab"[parseInt(hex[16], 16) % 4];
    const middle = `${hex.slice(8, 12)}-4${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}`;
    return `${hex.slice(0, 8)}-${middle}-${hex.slice(20)}`;
  };
  define(Math, { random: () => Number(world.draw() >> 11n) / 2 ** 53 });
  define(crypto, { getRandomValues, randomUUID });
}

export type Print = (text: string, isStdout: boolean) => void;

function installConsole(print: Print): void {
  const streams = [[Deno.stdout, true], [Deno.stderr, false]] as const;
  for (const [stream, isStdout] of streams) {
    const writeSync = (bytes: Uint8Array) => {
      print(new TextDecoder().decode(bytes), isStdout);
      return bytes.length;
    };
    const write = (bytes: Uint8Array) => Promise.resolve(writeSync(bytes));
    define(stream, {
      writeSync,
      write,
      writable: new WritableStream({ write: (b) => void write(b) }),
    });
  }

  // Deno's own console writes straight to the descriptor that carries our replies. Node's takes
  // any stream, and is loaded on first use because that is slow.
  let simulated: Record<string, (...given: unknown[]) => void> | undefined;
  const makeConsole = () => {
    const { Console } = process.getBuiltinModule("node:console");
    const stream = (isStdout: boolean) => ({ write: (text: string) => print(text, isStdout) });
    const options = { stdout: stream(true), stderr: stream(false), colorMode: false };
    return Reflect.construct(Console, [{ ...options, ignoreErrors: false }]);
  };
  for (const name of Object.keys(console)) {
    if (typeof Reflect.get(console, name) !== "function" || name === "Console") continue;
    define(console, {
      [name]: (...given: unknown[]) => (simulated ??= makeConsole())[name](...given),
    });
  }
}

export function install(print: Print): void {
  installClock();
  installTimers();
  installChance();
  installConsole(print);
}
