// Calls the entry points in browser/core, with strings and bytes in place of pointers.

/** @typedef {string | number | boolean | Uint8Array} Argument */

const [ENCODER, DECODER] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

export class Core {
  /** @param {BufferSource} bytes the contents of core.wasm */
  static async load(bytes) {
    // The C library imports these only to write a fatal error to stderr. The core uses no other file descriptor.
    const refuse = () => {
      throw new Error("the core has failed");
    };
    const imports = { wasi_snapshot_preview1: { fd_close: refuse, fd_seek: refuse, fd_write: refuse } };
    return new Core((await WebAssembly.instantiate(bytes, imports)).instance);
  }

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.functions = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
    this.functions._initialize();
    this.constants = this.json("constants");
  }

  /** @param {string | Uint8Array} value */
  #store(value) {
    const bytes = typeof value === "string" ? ENCODER.encode(`${value.replaceAll("\0", "\ufffd")}\0`) : value;
    const pointer = this.functions.malloc(bytes.length + 1) >>> 0;
    new Uint8Array(this.memory.buffer).set(bytes, pointer);
    return pointer;
  }

  /** @param {string} name the entry point's name, without the prefix "core_" @param {Argument[]} given */
  call(name, ...given) {
    const isStored = given.map((value) => typeof value === "string" || value instanceof Uint8Array);
    const numbers = given.map((value, index) => (isStored[index] ? this.#store(/** @type {string} */ (value)) : Number(value)));
    const result = this.functions[`core_${name}`](...numbers);
    numbers.forEach((pointer, index) => isStored[index] && this.free(pointer));
    return result;
  }

  /** Calls an entry point that returns a string or NULL, and frees the C string. @param {string} name @param {Argument[]} given */
  text(name, ...given) {
    const pointer = this.call(name, ...given) >>> 0;
    if (!pointer) return null;
    const bytes = new Uint8Array(this.memory.buffer, pointer);
    const text = DECODER.decode(bytes.subarray(0, bytes.indexOf(0)));
    this.free(pointer);
    return text;
  }

  /** @param {string} name @param {Argument[]} given */
  json(name, ...given) {
    return JSON.parse(String(this.text(name, ...given)));
  }

  /** @param {number} pointer */
  free(pointer) {
    this.functions.free(pointer);
  }

  /** Returns a pointer to new rules, which the caller frees. @param {Record<string, unknown>} values the rules that differ from the standard rules */
  rules(values) {
    const rules = this.call("rules", "standard");
    const wrong = Object.keys(values).find((key) => typeof values[key] !== "number" || !this.call("set_rule", rules, key, values[key]));
    if (wrong === undefined) return rules;
    this.free(rules);
    throw new Error(`its rule '${wrong.slice(0, 40)}' is unknown here, or has a value that no match can have`);
  }
}
