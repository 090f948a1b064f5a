// Downloads Pyodide, and starts outer sandboxes with it.
import { OuterSandbox } from "./outer.js";

/* global PYODIDE_VERSION -- scripts/build-browser defines it */
const FILES = [`pyodide-${PYODIDE_VERSION}-engine.gzip`, `pyodide-${PYODIDE_VERSION}-library.gzip`, "runtime.gzip", "worker.gzip"];

/** @param {string} name of a file beside this script */
export async function fetchOwn(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error(`The site did not give ${name}. Check your connection, and try again.`);
  return response;
}

/** @param {ReadableStream} stream */
export function gunzip(stream) {
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).blob();
}

/** They come compressed, since not every host would do that. @param {(share: number) => void} progressed */
async function download(progressed) {
  const responses = await Promise.all(FILES.map(fetchOwn));
  const total = responses.reduce((sum, response) => sum + Number(response.headers.get("Content-Length")), 0);
  let done = 0;
  /** @type {Transformer<Uint8Array>} */
  const counter = {
    transform(part, out) {
      progressed(Math.min((done += part.length) / total, 1));
      out.enqueue(part);
    },
  };
  const unpacked = responses.map((response) => gunzip(/** @type {ReadableStream} */ (response.body).pipeThrough(new TransformStream(counter))));
  return Promise.all(unpacked).catch(() => Promise.reject(new Error("The download of Python broke off. Check your connection, and try again.")));
}

/** For an outer sandbox that has seen no bot. @param {OuterSandbox} outer @param {object} request */
async function expectReply(outer, request) {
  const reply = await outer.ask(request);
  if (reply && !reply.failure) return reply;
  outer.close();
  throw new Error(`Python did not start in this browser: ${reply?.failure ?? "it took too long"}.`);
}

export class Python {
  /** @type {Promise<OuterSandbox>[]} outer sandboxes that have seen no bot */
  #spares = [];

  /** @param {string} constants the core's @param {(share: number) => void} progressed */
  static async load(constants, progressed) {
    const [engine, library, runtime, script] = await download(progressed);
    const [parts, outer] = [{ engine, library, runtime }, new OuterSandbox(script)];
    const image = await expectReply(outer, { step: "image", parts, constants });
    // A copy, since some browsers drop a blob with the worker that made it.
    image.memory = new Blob([await image.memory.arrayBuffer()]);
    outer.close();
    return new Python(script, parts, image);
  }

  /** @param {Blob} script @param {import("../worker/image.js").Parts} parts @param {import("../worker/image.js").Image} image */
  constructor(script, parts, image) {
    this.script = script;
    this.parts = parts;
    this.image = image;
  }

  async #start() {
    const outer = new OuterSandbox(this.script);
    await expectReply(outer, { step: "start", parts: this.parts, image: this.image });
    return outer;
  }

  /** Has so many start meanwhile. @param {number} count */
  prepareOuterSandboxes(count) {
    while (this.#spares.length < count) this.#spares[this.#spares.push(this.#start()) - 1].catch(() => {});
  }

  /** It is for one bot alone. */
  takeOuterSandbox() {
    return this.#spares.shift() ?? this.#start();
  }

  /** How many times as long as a server this device takes just now. */
  async measureSlowness() {
    const outer = await this.takeOuterSandbox();
    const { prints } = await expectReply(outer, { step: "measure" });
    this.#spares.unshift(Promise.resolve(outer));
    return Math.max(Number(prints) || 1, 1);
  }
}
