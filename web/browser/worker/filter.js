// The browser's counterpart of a Linux worker's seccomp filter. Python can reach outside its memory only through the
// functions that its WebAssembly module imports, so those functions are replaced here. No remaining import keeps state
// or runs a bot's JavaScript, which is why restoring the memory gives a fresh start.
import { Pipe } from "./pipe.js";
import { Stopwatch } from "./stopwatch.js";

/** Error codes, as Emscripten numbers them. */
const [EACCES, EBADF, EMFILE, ENOTTY, EPERM, EAI_FAIL] = [2, 8, 33, 59, 63, -4];
const CHANGING_FLAGS = 0o3 | 0o100 | 0o1000;
const [CLOCK, ANSWERS, BYTECODE, MOST_OPEN] = [3, 4, 5, 64];
const INTERRUPT_SIGNAL = 10;

/** The clock is read only once in this many polls for signals, because Python polls every few microseconds and reading the clock is slow. */
const POLLS_A_LOOK = 16;

const HARMLESS = `clock_time_get clock_res_get emscripten_get_now emscripten_date_now random_get
  _tzset_js _localtime_js _gmtime_js _mktime_js _timegm_js environ_sizes_get environ_get
  _PyEM_TrampolineCall_JS emscripten_get_heap_max fd_fdstat_get __syscall_getcwd __syscall_faccessat
  __syscall_stat64 __syscall_lstat64 __syscall_fstat64 __syscall_newfstatat __syscall_readlinkat`.split(/\s+/);

/** @typedef {Record<string, (...numbers: any[]) => any>} Imports */

export class Filter {
  /** @type {Set<number>} the descriptors that this match has opened */
  #opened = new Set();
  /** @type {Imports} */
  #real = {};
  /** True while the module's constructors run, before any Python does. No import is refused during that time. */
  isStarting = true;
  heap = () => new Uint8Array();
  mostBytes = Infinity;
  clock = new Stopwatch();
  /** The bot is interrupted when `clock` reaches this time. */
  limitMs = Infinity;
  prints = new Pipe(0);
  answers = new Pipe(0);
  /** @type {Pipe | undefined} accepts a single write, which happens before any of the bot's code has run */
  bytecode;

  /** @param {Imports} imports modified in place */
  apply(imports) {
    this.#real = { ...imports };
    const allowed = this.#allowed();
    // Imports that share a function must also share its replacement. Otherwise the module's function table would differ
    // from the table that the memory image expects.
    const replacements = new Map();
    for (const [name, real] of Object.entries(imports)) {
      if (typeof real !== "function" || HARMLESS.includes(name)) continue;
      const refuse = (/** @type {any[]} */ ...given) => (this.isStarting ? real(...given) : refusal(name, given[0]));
      if (!replacements.has(real)) replacements.set(real, Object.assign(refuse, real));
      imports[name] = allowed[name] ?? replacements.get(real);
    }
  }

  closeFiles() {
    for (const descriptor of this.#opened) this.#real.fd_close(descriptor);
    this.#opened.clear();
  }

  /** @returns {Imports} */
  #allowed() {
    const real = this.#real;
    let polls = 0;
    const ifOpened = (/** @type {string} */ name, /** @type {number} */ failure) => (/** @type {any[]} */ ...given) =>
      this.#opened.has(given[0]) ? real[name](...given) : failure;
    return {
      __syscall_openat: (folder, path, flags) => this.#open(folder, path, flags),
      __syscall_getdents64: ifOpened("__syscall_getdents64", -EBADF),
      __syscall_fcntl64: () => 0,
      __syscall_ioctl: () => -ENOTTY,
      _try_fcntl64: () => 0,
      getaddrinfo: () => EAI_FAIL,
      fd_seek: ifOpened("fd_seek", EBADF),
      fd_read: (descriptor, parts, count, done) => (this.#opened.has(descriptor) ? real.fd_read(descriptor, parts, count, done) : real.fd_read(0, parts, 0, done)),
      fd_write: (descriptor, parts, count, done) => this.#write(descriptor, parts, count, done),
      fd_close: (descriptor) => (this.#opened.delete(descriptor) ? real.fd_close(descriptor) : 0),
      emscripten_resize_heap: (bytes) => bytes >>> 0 <= this.mostBytes && real.emscripten_resize_heap(bytes),
      _Py_CheckEmscriptenSignals_Helper: () => {
        if (++polls % POLLS_A_LOOK || this.clock.read() < this.limitMs) return 0;
        this.limitMs = Infinity;
        return INTERRUPT_SIGNAL;
      },
    };
  }

  /** @param {number} folder @param {number} path @param {number} flags */
  #open(folder, path, flags) {
    if (flags & CHANGING_FLAGS) return -EACCES;
    const descriptor = this.#opened.size < MOST_OPEN ? this.#real.__syscall_openat(folder, path, flags, 0) : -EMFILE;
    if (descriptor >= 0) this.#opened.add(descriptor);
    return descriptor;
  }

  /** @param {number} descriptor @param {number} parts @param {number} count @param {number} done */
  #write(descriptor, parts, count, done) {
    const pipe = { 1: this.prints, 2: this.prints, [CLOCK]: new Pipe(8), [ANSWERS]: this.answers, [BYTECODE]: this.bytecode }[descriptor];
    if (!pipe) return EBADF;
    if (descriptor === BYTECODE) this.bytecode = undefined;
    const heap = this.heap();
    const words = new DataView(heap.buffer);
    let written = 0;
    for (let at = parts; at < parts + 8 * count; at += 8) {
      const [start, size] = [words.getUint32(at, true), words.getUint32(at + 4, true)];
      pipe.write(heap.subarray(start, start + size));
      written += size;
    }
    words.setUint32(done, written, true);
    if (descriptor === CLOCK) this.#adjustClock(new TextDecoder().decode(pipe.read()));
    return 0;
  }

  /** @param {string} word "refund" gives back one millisecond. Any other word stops or starts the clock. */
  #adjustClock(word) {
    if (word === "refund") this.clock.refund(1);
    else this.clock.toggle();
  }
}

/** A refused system call returns an error code. Any other refused import throws, which ends the worker. @param {string} name @param {unknown} first the call's first argument */
function refusal(name, first) {
  if (name.startsWith("__syscall_")) return -EPERM;
  if (name.startsWith("fd_")) return EPERM;
  throw new Error(name.endsWith("exit") ? `its process exited with status ${first}` : `it called ${name}, which a browser's sandbox lacks`);
}
