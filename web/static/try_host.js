// Where tries are played: on the arena's server, or on this device.
import { urlOf, byId } from "./dom.js";

/**
 * @typedef {object} TryRequest
 * @property {string} code
 * @property {boolean} verbatim
 * @property {string[]} against ids; none for the examples
 * @property {string} name
 * @property {string} llm
 * @property {string} [entry_code]
 *
 * Only a device takes the rest.
 * @property {Record<string, number>} [rules]
 * @property {Record<string, string>} [labels] of the earlier tries among the opponents
 * @property {string} [friend] the answer that holds the opponent "friend"
 * @property {string} [basis] the id of a try or folder that has the bot's other files
 */

export const onDevice = byId("bench").hasAttribute("data-on-device");

/** @type {Promise<Awaited<ReturnType<typeof import("../browser/page/device.js").openDevice>>> | undefined} */
let opened;

/** The smallest module that declares an exception, which Pyodide needs. */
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

/** Gives the reply, or throws the refusal. @param {string} path @param {object} fields */
export async function post(path, fields) {
  const response = await fetch(urlOf(path), { method: "POST", body: JSON.stringify(fields) }).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (!response?.ok || !reply) throw Object.assign(new Error(reply?.error ?? "The arena does not answer. Try again in a moment."), { status: response?.status });
  return reply;
}

/** Gives its job. @param {TryRequest} request */
export async function send(request) {
  const { code, verbatim, against, name, llm, entry_code } = request;
  return onDevice ? (await device()).send(request) : post("try", { code, verbatim, against, name, llm, entry_code });
}

/** Null if the job is no longer kept, and nothing if there is no answer. @param {string} id */
export async function askServer(id) {
  const response = await fetch(urlOf(`api/jobs/${id}`)).catch(() => undefined);
  return response?.status === 404 ? null : response?.ok ? response.json().catch(() => undefined) : undefined;
}

/** The same for a try, wherever it is played. @param {string} id */
export function ask(id) {
  return onDevice ? device().then((own) => own.ask(id), () => undefined) : askServer(id);
}

/** Has a device delete the fights and files that it keeps under these ids. @param {string[]} ids */
export async function dropFromDevice(ids) {
  if (onDevice && ids.length > 0) await (await device()).drop(ids);
}
