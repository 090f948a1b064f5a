// The tries that this device has played, with their bots and replays.
import { createStore, delMany, get, set } from "idb-keyval";

/** @typedef {{job: any, bot?: import("./bots.js").Bot, replays: Record<string, ArrayBuffer>, savedAt?: number}} SavedTry */

/** Holds in memory the running tries, and any try that the browser refused to store. For example, Safari cannot store a Blob in a private window. @type {Map<string, SavedTry>} */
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

/** @param {SavedTry} saved */
export async function saveTry(saved) {
  const { id, state } = saved.job;
  recent.set(id, saved);
  const isStored = await ifAllowed(() => set(id, { ...saved, savedAt: Date.now() }, store).then(() => true));
  if (isStored && (state === "done" || state === "failed")) recent.delete(id);
}

/** @param {string} id @returns {Promise<SavedTry | undefined>} */
export async function find(id) {
  return recent.get(id) ?? ifAllowed(() => get(id, store));
}

/** @param {string} id */
export function isInHand(id) {
  return recent.has(id);
}

/** @param {string[]} ids */
export function drop(ids) {
  for (const id of ids) recent.delete(id);
  return ifAllowed(() => delMany(ids, store));
}
