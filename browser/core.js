// Calls the entry points of core.c with strings in place of pointers.

/** @typedef {string | number | boolean} Argument */

export class Core {
  /** @param {BufferSource} bytes of core.wasm */
  static async load(bytes) {
    // The C library has a standard error for its last words, and the core uses no other descriptor.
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
  }

  /** @param {string} text */
  #store(text) {
    const bytes = new TextEncoder().encode(`${text.replaceAll("\0", "\ufffd")}\0`);
    const address = this.functions.malloc(bytes.length) >>> 0;
    new Uint8Array(this.memory.buffer).set(bytes, address);
    return address;
  }

  /** @param {string} name without its "core_" @param {Argument[]} given */
  call(name, ...given) {
    const numbers = given.map((value) => (typeof value === "string" ? this.#store(value) : Number(value)));
    const result = this.functions[`core_${name}`](...numbers);
    for (const [index, value] of given.entries()) if (typeof value === "string") this.functions.free(numbers[index]);
    return result;
  }

  /** For one that gives a text, or NULL. @param {string} name @param {Argument[]} given */
  text(name, ...given) {
    const address = this.call(name, ...given) >>> 0;
    if (!address) return null;
    const bytes = new Uint8Array(this.memory.buffer, address);
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, bytes.indexOf(0)));
    this.functions.free(address);
    return text;
  }
}
