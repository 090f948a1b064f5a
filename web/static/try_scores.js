// A try's results, and how they compare with those of other tries.
import { state } from "./try_state.js";

/** @typedef {import("./try_state.js").Attempt} Attempt */
/** @typedef {import("./try_state.js").Fight} Fight */

/** @param {Fight[]} fights */
export function tally(fights) {
  const count = (/** @type {number} */ points) => fights.filter((fight) => fight.points === points).length;
  const mean = (/** @type {"points" | "margin"} */ key) => fights.reduce((sum, fight) => sum + fight[key], 0) / (fights.length || 1);
  const forfeits = fights.filter((fight) => fight.forfeit && fight.points === 1).length;
  return { wins: count(1), draws: count(0.5), losses: count(0), forfeits, percent: Math.round(100 * mean("points")), margin: mean("margin") };
}

/** @param {Attempt} attempt */
export function hasErrors(attempt) {
  return attempt.findings.some((finding) => finding.level === "error");
}

/** The attempt's fights that the other try played too. @param {Attempt} attempt @param {Attempt} other */
export function sharedFights(attempt, other) {
  const isShared = (/** @type {Fight} */ own) => other.games.some(({ rivalHash, seed, side }) => own.rivalHash === rivalHash && own.seed === seed && own.side === side);
  return attempt.rules === other.rules ? attempt.games.filter(isShared) : [];
}

/** Every other try that played some of the same fights. @param {Attempt} attempt */
export function comparables(attempt) {
  return state.attempts.filter((other) => other.id !== attempt.id && sharedFights(attempt, other).length > 0);
}

/** Returns the try to compare this one with. Unless the player has chosen one, it is the latest earlier try that played more than half of the same fights, preferably without errors. @param {Attempt} attempt */
export function comparable(attempt) {
  const others = comparables(attempt);
  if (attempt.versus !== undefined) return others.find((other) => other.number === attempt.versus);
  const earlier = others.filter((other) => other.number < attempt.number && 2 * sharedFights(attempt, other).length > attempt.games.length);
  return earlier.filter((other) => !hasErrors(other)).pop() ?? earlier.pop();
}

/** @param {any} match a row of the job's `matches` @returns {Fight} */
function readFight(match) {
  const [own, rival] = match.side === "a" ? match.bots : [match.bots[1], match.bots[0]];
  const points = match.winner === "draw" ? 0.5 : Number(match.winner === match.side);
  const forfeit = match.reason === "forfeit";
  // A bot that forfeited counts as 0 HP.
  const margin = (forfeit && points < 1 ? 0 : own.hp) - (forfeit && points > 0 ? 0 : rival.hp);
  return { id: match.id, side: match.side, rival: rival.label, rivalHash: rival.source_hash, seed: match.seed, points, margin, forfeit };
}

/** On a scale, wait for this many fights before choosing one to show. The opponents nearest to the bot's strength are played first, so these fights include a close one. */
const FIGHTS_TO_CHOOSE_FROM = 12;

/** Returns the id of the fight to show first. On a scale, that is the closest fight. Forfeits and draws are chosen last, since most draws are stand-offs. @param {Attempt} attempt */
function chooseOpening({ games, rating, state: progress }) {
  if (!rating) return games[0]?.id;
  if (progress === "fighting" && games.length < FIGHTS_TO_CHOOSE_FROM) return undefined;
  const distance = (/** @type {Fight} */ fight) => (fight.forfeit || fight.points === 0.5 ? Number.MAX_VALUE : Math.abs(fight.margin));
  return [...games].sort((one, other) => distance(one) - distance(other))[0]?.id;
}

/** Copies a job's progress into its try. @param {Attempt} attempt @param {any} job as schema/openapi.yaml describes it */
export function takeProgress(attempt, job) {
  const { ahead, planned, findings, report, downloaded, rating } = job;
  Object.assign(attempt, { state: job.state, ahead, planned, findings, report, downloaded, rating, notice: job.error ?? job.notice, games: job.matches.map(readFight) });
  attempt.opening ??= chooseOpening(attempt);
}
