// The keys of the player's pasted bots, which this browser remembers, and the jobs that enter them.
import { urlOf } from "./dom.js";
import { askServer } from "./try_host.js";

/** @typedef {{key: string, name: string}} Owned */

const STORED_AS = "botarena keys";

/** All that there are if the browser refuses to store. @type {Owned[]} */
let unstored = [];

/** The latest first. @returns {Owned[]} */
export function ownedBots() {
  try {
    return [...JSON.parse(localStorage.getItem(STORED_AS) ?? "[]"), ...unstored];
  } catch {
    return unstored;
  }
}

/** With no name, it is forgotten. @param {string} key @param {string} [name] */
export function own(key, name) {
  const all = [...(name === undefined ? [] : [{ key, name }]), ...ownedBots().filter((bot) => bot.key !== key)];
  try {
    localStorage.setItem(STORED_AS, JSON.stringify(all));
    unstored = [];
  } catch {
    unstored = all;
  }
}

/** @param {string} key */
export function privateLink(key) {
  return urlOf(`mine#${key}`);
}

/** Gives the job once it has ended. @param {any} job @param {(words: string) => void} tell */
export async function followEntry(job, tell) {
  while (job.state !== "done" && job.state !== "failed") {
    tell(job.planned ? `Placing it: ${job.played} of ${job.planned} matches played…` : job.ahead ? `Waiting, with ${job.ahead} ahead of it…` : "Checking it…");
    await new Promise((wake) => setTimeout(wake, 400));
    const now = await askServer(job.id);
    if (now === null) throw new Error("The bot has been erased.");
    job = now ?? job;
  }
  return job;
}
