// Downloads Pyodide, and starts outer sandboxes with it.
import { OuterSandbox } from "./outer.js";

/* global PYODIDE_VERSION -- scripts/build-browser defines it */
const FILES = [`pyodide-${PYODIDE_VERSION}-engine.gzip`, `pyodide-${PYODIDE_VERSION}-library.gzip`, "runtime.gzip", "worker.gzip"];

/** A download that receives no data for this long is aborted, so that the next try can start it again. */
const STALLED_MS = 15000;

/** Returns an abort signal and a function `stir`. The signal aborts if STALLED_MS pass without a call to `stir`. */
export function watchForStall() {
  const controller = new AbortController();
  let timer = 0;
  const stir = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), STALLED_MS);
  };
  stir();
  return { signal: controller.signal, stir };
}

/** @param {string} name the name of a file beside this script @param {AbortSignal} signal */
export async function fetchOwn(name, signal) {
  const response = await fetch(new URL(name, import.meta.url), { signal }).catch(() => undefined);
  if (!response?.ok) throw new Error(`${name} could not be downloaded from this site. Check your connection, and try again.`);
  return response;
}

/** @param {ReadableStream} stream */
export function gunzip(stream) {
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).blob();
}

/** Downloads and unpacks FILES. They are stored gzipped, since not every web host compresses its responses. @param {(share: number) => void} progressed */
async function download(progressed) {
  const { signal, stir } = watchForStall();
  const responses = await Promise.all(FILES.map((name) => fetchOwn(name, signal)));
  const total = responses.reduce((sum, response) => sum + Number(response.headers.get("Content-Length")), 0);
  let done = 0;
  /** @type {Transformer<Uint8Array>} */
  const counter = {
    transform(part, out) {
      stir();
      progressed(Math.min((done += part.length) / total, 1));
      out.enqueue(part);
    },
  };
  const unpacked = responses.map((response) => gunzip(/** @type {ReadableStream} */ (response.body).pipeThrough(new TransformStream(counter))));
  return Promise.all(unpacked).catch(() => Promise.reject(new Error("The download of Python broke off. Check your connection, and try again.")));
}

/** Sends a request and returns the reply, or throws on failure. The reply is trusted, so use this only with an outer sandbox that has never run a bot. @param {OuterSandbox} outer @param {object} request */
async function expectReply(outer, request) {
  const reply = await outer.ask(request);
  if (reply && !reply.failure) return reply;
  outer.close();
  throw new Error(`Python did not start in this browser: ${reply?.failure ?? "it took too long"}.`);
}

export class Python {
  /** @type {Promise<OuterSandbox>[]} outer sandboxes that have never run a bot */
  #spares = [];

  /** @param {string} constants the core's constants, as JSON @param {(share: number) => void} progressed */
  static async load(constants, progressed) {
    const [engine, library, runtime, script] = await download(progressed);
    const [parts, outer] = [{ engine, library, runtime }, new OuterSandbox(script)];
    const image = await expectReply(outer, { step: "image", parts, constants });
    // Copy the blob, since some browsers discard a blob when the worker that made it ends.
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

  /** Starts outer sandboxes in the background until there are `count` spares. @param {number} count */
  prepareOuterSandboxes(count) {
    while (this.#spares.length < count) this.#spares[this.#spares.push(this.#start()) - 1].catch(() => {});
  }

  /** Returns a fresh outer sandbox, which must be used for only one bot. */
  takeOuterSandbox() {
    return this.#spares.shift() ?? this.#start();
  }

  /** Returns how many times slower than a server this device is right now, and at least 1. */
  async measureSlowness() {
    const outer = await this.takeOuterSandbox();
    const { prints } = await expectReply(outer, { step: "measure" });
    this.#spares.unshift(Promise.resolve(outer));
    return Math.max(Number(prints) || 1, 1);
  }
}
