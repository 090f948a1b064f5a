// Starts Python through Pyodide's usual loader, and returns a snapshot of its memory, called the image. Every match
// begins from that image.
import { loadPyodide } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";

/**
 * @typedef {{engine: Blob, library: Blob, runtime: Blob}} Parts Pyodide's WebAssembly and standard library, and our own Python
 * @typedef {{memory: Blob, entry: number, libraryPath: string, python: string}} Image `entry` is a pointer to botarena_browser.answer
 */

/** @param {any} createPyodideModule @param {Parts} parts @param {string} constants @returns {Promise<Image>} */
export async function makeImage(createPyodideModule, parts, constants) {
  // This worker has no network, so it answers Pyodide's two requests itself.
  self.fetch = async (url) => new Response(String(url).endsWith(".wasm") ? parts.engine : parts.library, { headers: { "Content-Type": "application/wasm" } });
  const lockFileContents = /** @type {any} */ ({ info, packages: {} });
  /** @type {any} */
  const pyodide = await loadPyodide({ createPyodideModule, indexURL: "none:/", lockFileContents, env: { PYTHONHASHSEED: "0" } });
  pyodide.FS.writeFile("/runtime.zip", new Uint8Array(await parts.runtime.arrayBuffer()));
  const python = pyodide.runPython("import sys; sys.path.append('/runtime.zip'); '%d.%d.%d' % sys.version_info[:3]");
  pyodide.setInterruptBuffer(new Uint8Array(1));
  const entry = pyodide.pyimport("botarena_browser").prepare(constants);
  const module = pyodide._module;
  const libraryPath = `/lib/python${python.split(".", 2).join("")}.zip`;
  return { memory: new Blob([module.HEAPU8.slice(0, module._sbrk(0))]), entry, libraryPath, python };
}
