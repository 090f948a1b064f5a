// Stores the secret keys of the player's pasted bots in this browser, and follows the jobs that enter those bots on the ladder.
import { urlOf } from "./dom.js";
import { download } from "./try_files.js";
import { askServer, post } from "./try_host.js";

/**
 * @typedef {object} Owned
 * @property {string} key
 * @property {string} name
 * @property {string} [id]
 * @property {boolean} [isPending] the arena has not confirmed that it received the bot
 * @property {boolean} [isUnsaved] the player has neither copied nor downloaded the private link
 * @property {boolean} [isGone] the bot was erased or retired, or has another key
 */

const STORED_AS = "botarena keys";

/** Holds the keys in memory if the browser refuses to store them. @type {Owned[] | undefined} */
let unstored;

/** Returns the player's bots, most recently added first. @returns {Owned[]} */
export function ownedBots() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(STORED_AS) ?? "[]");
  } catch {
    return [];
  }
}

/** Adds a key to the list, or updates its facts in place. If `facts` is null, removes the key. @param {string} key @param {Partial<Owned> | null} facts */
export function own(key, facts) {
  const known = ownedBots().some((bot) => bot.key === key) ? ownedBots() : [{ key, name: "Your bot" }, ...ownedBots()];
  const all = known.flatMap((bot) => (bot.key !== key ? bot : facts ? { ...bot, ...facts } : []));
  try {
    localStorage.setItem(STORED_AS, JSON.stringify(all));
    unstored = undefined;
  } catch {
    unstored = all;
  }
}

export function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} key */
export function privateLink(key) {
  return urlOf(`mine#${key}`);
}

/** @param {Owned} bot */
export function saveLinkAsFile({ key, name }) {
  download("private-link.txt", `The private link of ${name}. Whoever has it can change or erase the bot.\n${privateLink(key)}\n`);
}

/** Sends an action for the key's bot to the server, updates the stored facts from the reply, and returns the reply. @param {string} key @param {string} [action] */
export async function askAbout(key, action = "show") {
  const update = (/** @type {Partial<Owned>} */ facts) => ownedBots().some((bot) => bot.key === key) && own(key, facts);
  const reply = await post("mine", { key, action }).catch((problem) => {
    // A 403 means that the server does not know the key. That is normal while a new bot is still queued, so such a bot is not marked as gone.
    if (problem.status === 403) update({ isGone: ownedBots().some((bot) => bot.key === key && (bot.id || bot.isPending === undefined)) });
    throw problem;
  });
  if (reply.state === "erased") own(key, null);
  else update(reply.bot ? { name: reply.bot.name, id: reply.bot.id, isPending: false, isGone: false } : { isGone: true });
  return reply;
}

/** Polls the job, and passes progress messages to `tell`. Returns the job once it has ended. @param {any} job @param {(words: string) => void} tell */
export async function followEntry(job, tell) {
  while (job.state !== "done" && job.state !== "failed") {
    tell(job.planned ? `Ranking the bot: ${job.played} of ${job.planned} fights played…` : job.ahead ? `Waiting, with ${job.ahead} ahead of it in the queue…` : "Checking it…");
    await new Promise((wake) => setTimeout(wake, 400));
    const now = await askServer(job.id);
    if (now === null) throw new Error("The bot has been erased.");
    job = now ?? job;
  }
  return job;
}
