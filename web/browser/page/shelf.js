// The tries that this device has played, with their bots and replays.
import { createStore, delMany, get, keys, set } from "idb-keyval";

/** @typedef {{job: any, bot?: import("./bots.js").Bot, replays: Record<string, ArrayBuffer>}} Shelved */

/** Those that are under way, and any that the browser has refused to store. In a private window Safari stores no Blob. @type {Map<string, Shelved>} */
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
export async function shelve(shelved) {
  const { id, state } = shelved.job;
  recent.set(id, shelved);
  const isStored = await ifAllowed(() => set(id, shelved, store).then(() => true));
  if (isStored && (state === "done" || state === "failed")) recent.delete(id);
}

/** @param {string} id @returns {Promise<Shelved | undefined>} */
export async function find(id) {
  return recent.get(id) ?? ifAllowed(() => get(id, store));
}

/** @param {string} id */
export function isInHand(id) {
  return recent.has(id);
}

/** @param {string[]} ids */
export function keepOnly(ids) {
  for (const id of recent.keys()) if (!ids.includes(id)) recent.delete(id);
  return ifAllowed(async () => delMany((await keys(store)).filter((id) => !ids.includes(String(id))), store));
}
