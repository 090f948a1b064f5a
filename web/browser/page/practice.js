// Plays one try: the short matches of its check, and then its matches, on a few lanes at once.
import { Seat, referee } from "./referee.js";

/**
 * @typedef {import("./referee.js").Bot} Bot
 * @typedef {import("./referee.js").Setup} Setup
 *
 * @typedef {object} Practice
 * @property {Setup} setup
 * @property {number} attempt the try's pointer in the core
 * @property {Bot} bot
 * @property {Bot[]} opponents
 * @property {boolean} areDefault true if the player chose no opponents
 * @property {(matches: number) => void} planned
 * @property {() => void} checked called once the check's findings are available
 * @property {(match: object, replay: string) => Promise<void>} played receives a row in the form of the API's `matches`, without its id
 */

/** Each lane holds two workers of about 80 MB each. */
const LANES = navigator.hardwareConcurrency > 1 ? 2 : 1;

const NO_MATCH = -1;

/** How many outer sandboxes a try needs to reach its first match: two for the check, and one for the first opponent. */
export const FIRST_OUTER_SANDBOXES = 3;

/** If a bot's first check match takes longer than this, the whole check is finished before the bot plays an opponent. */
const QUICK_CHECK_MATCH_MS = 1000;

/** Plays the next check match. Returns false if the check is over. @param {Pick<Practice, "setup" | "attempt" | "bot">} practice @param {Seat[]} twins */
async function playCheckMatch({ setup, attempt, bot }, twins) {
  const checkMatch = setup.core.call("next_check_match", attempt);
  if (!checkMatch) return false;
  await Promise.all(twins.map((seat) => seat.take(setup.python, bot)));
  await referee(setup, checkMatch, twins);
  setup.core.call("end_check_match", checkMatch);
  return true;
}

/** @param {Practice} practice @param {Seat[]} seats the bot's seat, then the opponent's @param {number} index the match's index in the try */
async function playMatch({ setup, attempt, bot, opponents, played }, seats, index) {
  const { core, python } = setup;
  const opponent = core.call("opponent_of", attempt, index);
  await Promise.all([seats[0].take(python, bot), seats[1].take(python, opponents[opponent])]);
  const side = index % 2;
  const bySide = side ? [seats[1], seats[0]] : seats;
  const fight = core.call("match", attempt, index, python.image.python);
  bySide.forEach(({ bot: one }, place) => one && core.call("set_bot", fight, place, one.name, one.llm, one.hash));
  if (await referee(setup, fight, bySide)) {
    core.call("drop_tracebacks", fight);
    await played({ ...core.json("outcome", fight), side: "ab"[side] }, String(core.text("replay", fight)));
    core.call("score", attempt, index, fight);
  }
  core.call("free_fight", fight);
}

/** Plays the try's remaining matches on the lanes, with the loop that coach/try.h describes. @param {Practice} practice @param {Seat[][]} lanes @param {number} first the index of the match that lane 0 has already played, or NO_MATCH */
async function playMatches(practice, lanes, first) {
  const { setup, attempt } = practice;
  let [started, isPaused] = [0, false];
  const playLane = async (/** @type {Seat[]} */ seats, /** @type {number} */ index) => {
    while (!isPaused && !setup.isOver() && (index = setup.core.call("next_match", attempt, index)) !== NO_MATCH) {
      started++;
      await playMatch(practice, seats, index);
    }
    isPaused = true;
  };
  do {
    [started, isPaused] = [0, false];
    const ended = await Promise.allSettled(lanes.map((seats, lane) => playLane(seats, lane === 0 ? first : NO_MATCH)));
    for (const lane of ended) if (lane.status === "rejected") throw lane.reason;
  } while (started > 0);
}

/** @param {Pick<Practice, "setup" | "attempt" | "bot">} practice */
function addSources({ setup, attempt, bot }) {
  for (const [name, bytes] of Object.entries(bot.files)) if (name.endsWith(".py")) setup.core.call("add_source", attempt, name, new TextDecoder().decode(bytes));
}

/** Checks a bot without playing any opponent. The findings are stored in the try that `attempt` points to. @param {Pick<Practice, "setup" | "attempt" | "bot">} practice */
export async function checkAlone(practice) {
  const twins = [new Seat(), new Seat()];
  addSources(practice);
  try {
    while (!practice.setup.isOver() && (await playCheckMatch(practice, twins)));
  } finally {
    for (const seat of twins) seat.leave();
    practice.setup.python.prepareOuterSandboxes(FIRST_OUTER_SANDBOXES);
  }
}

/** Checks the bot and plays its matches. One match is played before the check has finished, so that the player soon has something to watch. @param {Practice} practice @param {Seat[][]} lanes */
async function play(practice, lanes) {
  const { setup, attempt, bot } = practice;
  const twins = lanes.map(([own]) => own);
  addSources(practice);
  await Promise.all(twins.map((seat) => seat.take(setup.python, bot)));
  const began = performance.now();
  await playCheckMatch(practice, twins);
  const loads = setup.core.call("loads", attempt);
  for (const opponent of practice.opponents) setup.core.call("add_opponent", attempt, opponent.name);
  if (loads) practice.planned(setup.core.call("plan", attempt, bot.name, practice.areDefault));
  const first = loads && performance.now() - began < QUICK_CHECK_MATCH_MS ? setup.core.call("next_match", attempt, NO_MATCH) : NO_MATCH;
  if (first !== NO_MATCH) await playMatch(practice, lanes[0], first);
  while (!setup.isOver() && (await playCheckMatch(practice, twins)));
  practice.checked();
  if (loads) await playMatches(practice, lanes.slice(0, LANES), first);
}

/** @param {Practice} practice */
export async function practise(practice) {
  const lanes = [0, 1].map(() => [new Seat(), new Seat()]);
  try {
    await play(practice, lanes);
  } finally {
    for (const seat of lanes.flat()) seat.leave();
    practice.setup.python.prepareOuterSandboxes(FIRST_OUTER_SANDBOXES);
  }
}
