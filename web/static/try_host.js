// Sends tries to the host that plays them: either the arena's server or "the device", which is this browser.
import { urlOf, byId } from "./dom.js";

/**
 * @typedef {object} TryRequest
 * @property {string} code
 * @property {boolean} verbatim
 * @property {string[]} against the opponents' ids, or an empty list for the default opponents
 * @property {string} name
 * @property {string} llm
 * @property {string} [entry_code]
 *
 * The remaining properties apply only to a try that is played in the browser.
 * @property {Record<string, number>} [rules]
 * @property {Record<string, string>} [labels] the names to show for earlier tries that are used as opponents, by id
 * @property {string} [friend] the pasted answer with the code of the opponent whose id is "friend"
 * @property {string} [basis] the id of a try or folder that has the bot's other files
 */

export const onDevice = byId("bench").hasAttribute("data-on-device");

/** @type {Promise<Awaited<ReturnType<typeof import("../browser/page/device.js").openDevice>>> | undefined} */
let opened;

/** The smallest WebAssembly module that declares an exception. It tests for exception support, which Pyodide needs. */
const WITH_EXCEPTIONS = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 13, 3, 1, 0, 0];

function missingFeature() {
  if (!self.WebAssembly) return "WebAssembly, which Lockdown Mode turns off";
  if (!WebAssembly.validate(new Uint8Array(WITH_EXCEPTIONS))) return "WebAssembly exceptions";
  return self.DecompressionStream ? "" : "DecompressionStream";
}

export async function device() {
  const missing = missingFeature();
  if (missing) throw new Error(`This browser lacks ${missing}. To play here, use Safari 16.4, Chrome 112, Firefox 113 or later.`);
  opened ??= import(urlOf("static/browser/device.js")).then((module) => module.openDevice());
  return opened.catch(() => {
    opened = undefined;
    throw new Error("The game could not be loaded. Check your connection, and reload the page.");
  });
}

/** Posts the fields as JSON, and returns the parsed reply. On failure, throws an Error with the server's message and HTTP status. @param {string} path @param {object} fields */
export async function post(path, fields) {
  const response = await fetch(urlOf(path), { method: "POST", body: JSON.stringify(fields) }).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (!response?.ok || !reply) throw Object.assign(new Error(reply?.error ?? "The arena does not answer. Try again in a moment."), { status: response?.status });
  return reply;
}

/** Starts a try, and returns its job. @param {TryRequest} request */
export async function send(request) {
  const { code, verbatim, against, name, llm, entry_code } = request;
  return onDevice ? (await device()).send(request) : post("try", { code, verbatim, against, name, llm, entry_code });
}

/** Fetches a job. Returns null if the server no longer keeps it, and undefined if the request fails. @param {string} id */
export async function askServer(id) {
  const response = await fetch(urlOf(`api/jobs/${id}`)).catch(() => undefined);
  return response?.status === 404 ? null : response?.ok ? response.json().catch(() => undefined) : undefined;
}

/** Like askServer, but asks the device if tries are played in the browser. @param {string} id */
export function ask(id) {
  return onDevice ? device().then((own) => own.ask(id), () => undefined) : askServer(id);
}

/** Deletes the fights and files that this browser stores under these ids. Does nothing if tries are played on the server. @param {string[]} ids */
export async function dropFromDevice(ids) {
  if (onDevice && ids.length > 0) await (await device()).drop(ids);
}
