// One bot's Python interpreter. Its memory is restored from the image (see image.js) before each match.
// Hashes have 32 bits in WebAssembly, so a Python set may iterate in a different order than on a server.
import { bytesToHex as hex } from "@noble/hashes/utils";
import { Filter } from "./filter.js";
import { Pipe } from "./pipe.js";
import { Stopwatch } from "./stopwatch.js";

/** @typedef {{frames: Uint8Array, prints: string, overflowed: boolean, ms: number, bloated: boolean}} Reply */

const [ENCODER, DECODER] = [new TextEncoder(), new TextDecoder()];
const MOST_BYTECODE = 4 << 20;
const MOST_FRAME_BYTES = 1 << 20;

/** Memory never shrinks, so a worker that has grown beyond this size is replaced after its match. */
const BLOATED_BYTES = 96 << 20;

export class Interpreter {
  #filter = new Filter();
  /** @type {any} */
  #module;
  #memory = new Uint8Array();
  #entry = 0;
  /** @type {Map<string, string>} hex-encoded bytecode, by the bot's hash */
  #bytecodes = new Map();

  /** @param {any} createPyodideModule @param {import("./image.js").Parts} parts @param {import("./image.js").Image} image */
  async start(createPyodideModule, parts, image) {
    const [engine, library, memory] = await Promise.all([parts.engine, parts.library, image.memory].map((blob) => blob.arrayBuffer()));
    const compiled = await WebAssembly.compile(engine);
    const module = await createPyodideModule({
      noInitialRun: true,
      API: { runtimeEnv: {}, config: {} },
      instantiateWasm: (/** @type {any} */ imports, /** @type {Function} */ done) => {
        this.#filter.apply(imports.env);
        WebAssembly.instantiate(compiled, imports).then((instance) => done(instance, compiled), reportError);
      },
    });
    module.FS.mkdirTree("/lib");
    module.FS.writeFile(image.libraryPath, new Uint8Array(library), { canOwn: true });
    // Occupy descriptors 3 to 5, which filter.js uses for its pipes, so that no file is given those numbers.
    for (let count = 0; count < 3; count++) module.FS.open("/dev/null", "r");
    this.#filter.isStarting = false;
    this.#filter.heap = () => module.HEAPU8;
    [this.#module, this.#memory, this.#entry] = [module, new Uint8Array(memory), image.entry];
    if (module.HEAPU8.length < memory.byteLength) module._emscripten_resize_heap(memory.byteLength);
  }

  /** @param {number} mostPrinted @param {number} memoryMib */
  #reset(mostPrinted, memoryMib) {
    this.#module.HEAPU8.fill(0, this.#memory.length).set(this.#memory);
    this.#filter.closeFiles();
    this.#filter.prints = new Pipe(mostPrinted);
    this.#filter.mostBytes = this.#memory.length + memoryMib * 2 ** 20;
  }

  /** @param {string} request for botarena_browser.answer @param {number} limitMs @returns {Reply} */
  ask(request, limitMs) {
    const [module, filter] = [this.#module, this.#filter];
    const bytes = ENCODER.encode(request);
    const pointer = module._malloc(bytes.length);
    if (!pointer) throw new Error("it is out of memory");
    module.HEAPU8.set(bytes, pointer);
    const text = module._PyUnicode_FromStringAndSize(pointer, bytes.length);
    module._free(pointer);
    Object.assign(filter, { answers: new Pipe(MOST_FRAME_BYTES), clock: new Stopwatch(), limitMs });
    if (!text || !module._PyObject_CallOneArg(this.#entry, text)) throw new Error("its Python failed");
    const ms = filter.clock.read();
    module._Py_DecRef(text);
    const prints = DECODER.decode(filter.prints.read());
    return { frames: filter.answers.read(), prints, overflowed: filter.prints.overflowed, ms, bloated: module.HEAPU8.length > BLOATED_BYTES };
  }

  measure() {
    this.#reset(100, 16);
    return this.ask("measure null", Infinity);
  }

  /** @param {{terms: string, files: Record<string, Uint8Array>, hash: string, memoryMib: number, mostPrinted: number}} match @param {number} limitMs */
  load(match, limitMs) {
    this.#reset(match.mostPrinted, match.memoryMib);
    const [known = "", compiled] = [this.#bytecodes.get(match.hash), new Pipe(MOST_BYTECODE)];
    this.#filter.bytecode = known ? undefined : compiled;
    const files = Object.entries(match.files).map(([name, bytes]) => [name, hex(bytes)]);
    const reply = this.ask(`load [${match.terms},${JSON.stringify(files)},"${known}"]`, limitMs);
    this.#filter.bytecode = undefined;
    if (!known && !compiled.overflowed) this.#bytecodes.set(match.hash, hex(compiled.read()));
    return reply;
  }
}
