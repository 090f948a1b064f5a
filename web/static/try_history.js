// The player's tries and texts, which only this browser keeps.

/**
 * @typedef {{level: string, where?: string, line: number | null, message: string, count: number}} Finding
 * @typedef {{id: string, side: string, rival: string, rivalHash: string, seed: number, points: number, margin: number}} Game
 *
 * @typedef {object} Attempt
 * @property {string} id its job's
 * @property {number} number from 1
 * @property {string} idea
 * @property {string | null} code
 * @property {string} state
 * @property {number} ahead
 * @property {number} planned
 * @property {Finding[]} findings
 * @property {Game[]} games
 * @property {string | null} report
 * @property {string | null} notice
 * @property {string} [rules] their name, on a device
 * @property {string[]} [files] the paths of all that its bot has, on a device
 * @property {number} [downloaded] the share of Python that the device has
 * @property {number} [versus] the number of the try that the player has chosen to compare it with
 * @property {boolean} [entered] on the ladder, by pasting
 * @property {boolean} [expired] the arena no longer has its fights
 *
 * @typedef {{attempts: Attempt[], texts: Record<string, string>}} Kept
 */

const KEY = "botarena tries";
const MOST_ATTEMPTS = 20;

/** Nothing if the browser refuses all storage, and the tries then last until the page closes. @returns {Kept | undefined} */
function load() {
  try {
    return { attempts: [], texts: {}, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return undefined;
  }
}

export const kept = load() ?? { attempts: [], texts: {} };

/** Takes in what another tab has added or forgotten. */
export function catchUp() {
  const stored = load()?.attempts ?? kept.attempts;
  kept.attempts = stored.map((other) => kept.attempts.find((own) => own.id === other.id) ?? other);
}

function store() {
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
    return true;
  } catch {
    return false;
  }
}

export function save() {
  catchUp();
  store();
}

export function forget() {
  kept.attempts = [];
  store();
}

/** Those that could not fight make room first. @param {Attempt} attempt @returns {Attempt[]} those with code that had to go */
export function remember(attempt) {
  catchUp();
  attempt.number = Math.max(0, ...kept.attempts.map((other) => other.number)) + 1;
  kept.attempts = [...kept.attempts.filter((other) => other.code), attempt];
  const dropped = [];
  while (kept.attempts.length > MOST_ATTEMPTS || (!store() && load() && kept.attempts.length > 1)) {
    const useless = kept.attempts.findIndex((other) => other !== attempt && !isOpen(other) && other.games.length === 0);
    if (!attempt.code && useless < 0 && store()) break;
    dropped.push(...kept.attempts.splice(Math.max(useless, 0), 1));
  }
  return dropped;
}

/** @param {Attempt} attempt */
export function isOpen(attempt) {
  return attempt.state !== "done" && attempt.state !== "failed";
}

/** @param {Game[]} games */
export function tally(games) {
  const count = (/** @type {number} */ points) => games.filter((game) => game.points === points).length;
  const mean = (/** @type {"points" | "margin"} */ key) => games.reduce((sum, game) => sum + game[key], 0) / (games.length || 1);
  return { wins: count(1), draws: count(0.5), losses: count(0), percent: Math.round(100 * mean("points")), margin: mean("margin") };
}

/** @param {Game} one @param {Game} other */
export function sameGame(one, other) {
  return one.rivalHash === other.rivalHash && one.seed === other.seed && one.side === other.side;
}

/** @param {Attempt} attempt */
export function hasErrors(attempt) {
  return attempt.findings.some((finding) => finding.level === "error");
}

/** Its matches that the other played too. @param {Attempt} attempt @param {Attempt} other */
export function sharedGames(attempt, other) {
  return attempt.games.filter((game) => attempt.rules === other.rules && other.games.some((theirs) => sameGame(game, theirs)));
}

/** Every other try that played some of the same matches. @param {Attempt} attempt */
export function comparables(attempt) {
  return kept.attempts.filter((other) => other.id !== attempt.id && sharedGames(attempt, other).length > 0);
}

/** The player's choice, or else the latest earlier try that played most of its matches, without errors if there is one. @param {Attempt} attempt */
export function comparable(attempt) {
  const others = comparables(attempt);
  if (attempt.versus !== undefined) return others.find((other) => other.number === attempt.versus);
  const earlier = others.filter((other) => other.number < attempt.number && 2 * sharedGames(attempt, other).length > attempt.games.length);
  return earlier.filter((other) => !hasErrors(other)).pop() ?? earlier.pop();
}

/** @param {any} match a row of the job's `matches` @returns {Game} */
function readGame(match) {
  const [own, rival] = match.side === "a" ? match.bots : [match.bots[1], match.bots[0]];
  const points = match.winner === "draw" ? 0.5 : Number(match.winner === match.side);
  // A bot that forfeited counts as 0 HP.
  const counted = (/** @type {number} */ hp, /** @type {boolean} */ won) => (match.reason === "forfeit" && !won ? 0 : hp);
  const margin = counted(own.hp, points === 1) - counted(rival.hp, points === 0);
  return { id: match.id, side: match.side, rival: rival.label, rivalHash: rival.source_hash, seed: match.seed, points, margin };
}

/** @param {Attempt} attempt @param {any} job as schema/openapi.yaml describes it */
export function update(attempt, job) {
  const { state, ahead, planned, findings, report, downloaded } = job;
  Object.assign(attempt, { state, ahead, planned, findings, report, downloaded, notice: job.error ?? job.notice, games: job.matches.map(readGame) });
}
