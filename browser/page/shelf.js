// The tries that this device has played, with their bots and replays.
import { createStore, delMany, get, keys, set } from "idb-keyval";

/** @typedef {{job: any, bot?: import("./bots.js").Bot, replays: Record<string, Blob>}} Shelved */

/** Those of this visit, which are all that there are if the browser refuses to store. @type {Map<string, Shelved>} */
const recent = new Map();
const store = createStore("botarena", "tries");

/** @template T @param {() => Promise<T>} action */
async function ifAllowed(action) {
  try {
    return await action();
  } catch {
    return undefined;
  }
}

/** @param {Shelved} shelved */
export function shelve(shelved) {
  recent.set(shelved.job.id, shelved);
  return ifAllowed(() => set(shelved.job.id, shelved, store));
}

/** @param {string} id @returns {Promise<Shelved | undefined>} */
export async function find(id) {
  return recent.get(id) ?? ifAllowed(() => get(id, store));
}

/** @param {string} id */
export function isOfThisVisit(id) {
  return recent.has(id);
}

/** @param {string[]} ids */
export function keepOnly(ids) {
  for (const id of recent.keys()) if (!ids.includes(id)) recent.delete(id);
  return ifAllowed(async () => delMany((await keys(store)).filter((id) => !ids.includes(String(id))), store));
}
