// Plays one try: the bouts of its check, and then its games, on a few lanes at once.
import { Seat, referee } from "./referee.js";

/**
 * @typedef {import("./referee.js").Bot} Bot
 * @typedef {import("./referee.js").Venue} Venue
 *
 * @typedef {object} Practice
 * @property {Venue} venue
 * @property {number} judge the try's address in the core
 * @property {Bot} bot
 * @property {Bot[]} opponents
 * @property {boolean} againstExamples the opponents are the usual ones, and were not chosen
 * @property {(games: number) => void} planned
 * @property {() => void} checked called once the findings of the check are there
 * @property {(game: object, replay: string) => Promise<void>} played gets a row as in the API's `matches`, less its id
 */

/** Each holds two workers, of about 80 MB. */
const LANES = navigator.hardwareConcurrency > 1 ? 2 : 1;

const NO_MATCH = -1;

/** What a try needs for its first game: two for the check, and the first opponent's. */
export const FIRST_WALLS = 3;

/** A bot whose first bout takes longer is checked to the end before it plays. */
const QUICK_BOUT_MS = 1000;

/** False once the check has been judged. @param {Practice} practice @param {Seat[]} twins */
async function playBout({ venue, judge, bot }, twins) {
  const bout = venue.core.call("next_bout", judge);
  if (!bout) return false;
  await Promise.all(twins.map((seat) => seat.take(venue.python, bot)));
  await referee(venue, bout, twins);
  venue.core.call("end_bout", bout);
  return true;
}

/** @param {Practice} practice @param {Seat[]} seats the bot's, and the opponent's @param {number} index the match's, in the try */
async function playMatch({ venue, judge, bot, opponents, played }, seats, index) {
  const { core, python } = venue;
  const opponent = core.call("opponent_of", judge, index);
  await Promise.all([seats[0].take(python, bot), seats[1].take(python, opponents[opponent])]);
  const side = index % 2;
  const bySide = side ? [seats[1], seats[0]] : seats;
  const fight = core.call("match", judge, index, python.image.python);
  bySide.forEach(({ bot: one }, place) => one && core.call("set_bot", fight, place, one.name, one.llm, one.hash));
  if (await referee(venue, fight, bySide)) {
    core.call("drop_tracebacks", fight);
    await played({ ...core.json("outcome", fight), side: "ab"[side] }, String(core.text("replay", fight)));
    core.call("score", judge, index, fight);
  }
  core.call("free_fight", fight);
}

/** The loop that coach/try.h describes. @param {Practice} practice @param {Seat[][]} lanes @param {number} first the match that lane 0 has played */
async function playMatches(practice, lanes, first) {
  const { venue, judge } = practice;
  let [started, isPaused] = [0, false];
  const playLane = async (/** @type {Seat[]} */ seats, /** @type {number} */ index) => {
    while (!isPaused && !venue.isOver() && (index = venue.core.call("next_match", judge, index)) !== NO_MATCH) {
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

/** One game comes before the end of the check, so that there is soon something to watch. @param {Practice} practice @param {Seat[][]} lanes */
async function play(practice, lanes) {
  const { venue, judge, bot } = practice;
  const twins = lanes.map(([own]) => own);
  for (const [name, bytes] of Object.entries(bot.files)) if (name.endsWith(".py")) venue.core.call("add_source", judge, name, new TextDecoder().decode(bytes));
  await Promise.all(twins.map((seat) => seat.take(venue.python, bot)));
  const began = performance.now();
  await playBout(practice, twins);
  const loads = venue.core.call("loads", judge);
  for (const opponent of practice.opponents) venue.core.call("add_opponent", judge, opponent.name);
  if (loads) practice.planned(venue.core.call("plan", judge, bot.name, practice.againstExamples));
  const first = loads && performance.now() - began < QUICK_BOUT_MS ? venue.core.call("next_match", judge, NO_MATCH) : NO_MATCH;
  if (first !== NO_MATCH) await playMatch(practice, lanes[0], first);
  while (!venue.isOver() && (await playBout(practice, twins)));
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
    practice.venue.python.prepareWalls(FIRST_WALLS);
  }
}
