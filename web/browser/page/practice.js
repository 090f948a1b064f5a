// Plays one try: the bouts of its check, and then its games, on a few lanes at once.
import { Seat, referee } from "./referee.js";

/**
 * @typedef {import("./referee.js").Bot} Bot
 * @typedef {import("./referee.js").Venue} Venue
 * @typedef {{opponent: number, games: number[]}} Turn the games that are left against one opponent, by their numbers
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

/** @param {Practice} practice @param {Seat[]} seats the bot's, and the opponent's @param {Turn} turn whose next game it plays */
async function playGame({ venue, judge, bot, opponents, played }, seats, { opponent, games }) {
  const { core, python } = venue;
  const index = Number(games.shift());
  await Promise.all([seats[0].take(python, bot), seats[1].take(python, opponents[opponent])]);
  const side = index % 2;
  const bySide = side ? [seats[1], seats[0]] : seats;
  const fight = core.call("game", judge, index, python.image.python);
  bySide.forEach(({ bot: one }, place) => one && core.call("set_bot", fight, place, one.name, one.llm, one.hash));
  if (await referee(venue, fight, bySide)) {
    core.call("drop_tracebacks", fight);
    await played({ ...core.json("outcome", fight), side: "ab"[side] }, String(core.text("replay", fight)));
    core.call("score", judge, index, fight);
  }
  core.call("free_fight", fight);
}

/**
 * Starting a wall takes longer than most games, so a lane stays with an opponent. It moves on once that
 * one has had its share of the time, so that a slow bot still meets them all.
 * @param {Practice} practice @param {Seat[]} seats @param {Turn[]} queue
 */
async function playLane(practice, seats, queue) {
  const { venue, judge, opponents } = practice;
  const spent = (/** @type {number} */ opponent) => venue.core.call("share_spent", judge, opponent);
  for (let turn; (turn = queue.shift()); ) {
    do {
      if (venue.isOver() || spent(-1) >= 1) return;
      await playGame(practice, seats, turn);
    } while (turn.games.length > 0 && (spent(turn.opponent) < 1 / opponents.length || queue.length === 0));
    if (turn.games.length > 0) queue.push(turn);
  }
}

/** @param {Practice} practice @returns {Turn[]} */
function planGames({ venue: { core }, judge, bot, opponents, againstExamples, planned }) {
  for (const opponent of opponents) core.call("add_opponent", judge, opponent.name);
  const each = core.call("begin_practice", judge, bot.name, againstExamples);
  planned(each * opponents.length);
  return opponents.map((_, opponent) => ({ opponent, games: Array.from({ length: each }, (_, game) => each * opponent + game) }));
}

/** One game comes before the end of the check, so that there is soon something to watch. @param {Practice} practice @param {Seat[][]} lanes */
async function play(practice, lanes) {
  const { venue, judge, bot } = practice;
  const twins = lanes.map(([own]) => own);
  for (const [name, bytes] of Object.entries(bot.files)) if (name.endsWith(".py")) venue.core.call("add_source", judge, name, new TextDecoder().decode(bytes));
  await Promise.all(twins.map((seat) => seat.take(venue.python, bot)));
  const began = performance.now();
  await playBout(practice, twins);
  const queue = venue.core.call("loads", judge) ? planGames(practice) : [];
  if (queue.length > 0 && performance.now() - began < QUICK_BOUT_MS) await playGame(practice, lanes[0], queue[0]);
  while (!venue.isOver() && (await playBout(practice, twins)));
  practice.checked();
  const ended = await Promise.allSettled(lanes.slice(0, LANES).map((seats) => playLane(practice, seats, queue)));
  for (const lane of ended) if (lane.status === "rejected") throw lane.reason;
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
