// Passes one match's requests to two outer sandboxes, and passes their replies to the core, which judges them.

/**
 * @typedef {import("./bots.js").Bot} Bot
 *
 * @typedef {object} Setup what all the matches of a try share
 * @property {import("./core.js").Core} core
 * @property {import("./python.js").Python} python
 * @property {number} slowness how many times slower than a server this device is
 * @property {() => boolean} isOver once this returns true, running matches are abandoned
 */

/** A bot's time limit is multiplied by this, because a page measures only elapsed time, which includes waiting for a CPU. */
const LENIENCE = 3;

/** The watchdog waits for this multiple of the time limit. A bot may rightly run past its limit, since most of its time in the kit's Game.step is not counted. */
const PATIENCE = 3;

/** Extra time for a reply to arrive when the page is busy. */
const SPARE_MS = 1000;

const MOST_FRAME_BYTES = 1 << 20;

/** One side of a lane. A seat reuses its outer sandbox until its bot changes. The sandbox is also reused when one built-in bot follows another, since built-in bots do not tamper with it. */
export class Seat {
  /** @type {import("./outer.js").OuterSandbox | undefined} */
  outer;
  /** @type {Bot | undefined} */
  bot;
  bloated = false;
  printed = 0;

  /** @param {import("./python.js").Python} python @param {Bot} bot */
  async take(python, bot) {
    const mayFollow = this.bot?.hash === bot.hash || (this.bot?.isBuiltIn && bot.isBuiltIn);
    if (!mayFollow || this.bloated || !this.outer?.isOpen) {
      this.leave();
      this.outer = await python.takeOuterSandbox();
    }
    Object.assign(this, { bot, bloated: false, printed: 0 });
  }

  leave() {
    this.outer?.close();
  }
}

/** @param {any} reply */
function isWellFormed({ frames, prints, ms }) {
  return frames instanceof Uint8Array && frames.length <= MOST_FRAME_BYTES && typeof prints === "string" && typeof ms === "number" && ms >= 0;
}

/** @param {Setup} setup @param {number} fight @param {Seat} seat @param {number} side @param {{step: string}} request @param {number} dueMs */
async function ask({ core, slowness }, fight, seat, side, request, dueMs) {
  const [limitMs, began] = [dueMs * slowness * LENIENCE, performance.now()];
  const reply = await seat.outer?.ask({ ...request, limitMs }, PATIENCE * limitMs + SPARE_MS);
  const waitedMs = performance.now() - began;
  if (reply && isWellFormed(reply)) {
    const ms = Math.min(reply.ms, waitedMs);
    const prints = reply.prints.slice(0, core.constants.LOG_LIMIT - seat.printed);
    seat.printed += prints.length;
    seat.bloated ||= Boolean(reply.bloated);
    if (prints || reply.overflowed) core.call("hear_prints", fight, side, prints, Boolean(reply.overflowed));
    core.call("hear", fight, side, reply.frames, reply.frames.length, (1000 * ms) / slowness, ms >= limitMs);
  } else if (!reply) core.call("hear_nothing", fight, side, (1000 * waitedMs) / slowness);
  else if (typeof reply.failure === "string") core.call("hear_crash", fight, side, reply.failure.slice(0, 200));
  else core.call("hear_junk", fight, side);
  if (core.call("is_dismissed", fight, side)) seat.leave();
}

/** @param {Setup} setup @param {number} fight a pointer into the core @param {Seat[]} seats by side @returns {Promise<boolean>} whether the match was played to its end */
export async function referee(setup, fight, seats) {
  const { core } = setup;
  const terms = [0, 1].map((side) => String(core.text("terms", fight, side)));
  const { load_ms: loadMs, tick_ms: tickMs, memory_mib: memoryMib } = JSON.parse(terms[0]).rules;
  const askBoth = (/** @type {(side: number) => any} */ request, /** @type {number} */ dueMs) =>
    Promise.all(seats.map((seat, side) => ask(setup, fight, seat, side, request(side), dueMs)));
  const match = (/** @type {number} */ side) => ({ terms: terms[side], files: seats[side].bot?.files, hash: seats[side].bot?.hash, memoryMib, mostPrinted: core.constants.LOG_LIMIT });
  await askBoth((side) => ({ step: "load", match: match(side) }), loadMs);
  core.call("loaded", fight);
  while (!setup.isOver()) {
    const states = [0, 1].map((side) => core.text("state", fight, side));
    if (!states[0]) return true;
    await askBoth((side) => ({ step: "play", state: states[side] }), tickMs);
    core.call("step", fight);
  }
  return false;
}
