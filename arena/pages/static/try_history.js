// The player's tries and texts, which only this browser keeps.

/**
 * @typedef {{level: string, line: number | null, message: string, count: number}} Finding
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
 * @property {boolean} [expired] the arena no longer has its fights
 *
 * @typedef {{attempts: Attempt[], texts: Record<string, string>}} Kept
 */

const KEY = "botarena tries";
const MOST_ATTEMPTS = 20;

/** @returns {Kept} */
function load() {
  try {
    return { attempts: [], texts: {}, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return { attempts: [], texts: {} };
  }
}

export const kept = load();

/** If there is no room, the oldest go. A browser that refuses all storage keeps them until the page closes. */
export function save() {
  for (let count = Math.min(kept.attempts.length, MOST_ATTEMPTS); count >= 0; count--) {
    try {
      localStorage.setItem(KEY, JSON.stringify({ ...kept, attempts: kept.attempts.slice(kept.attempts.length - count) }));
      return;
    } catch {
      // One fewer, then.
    }
  }
}

// Or this tab's next save would drop what another tab has added.
addEventListener("storage", () => {
  const others = load().attempts.filter((other) => !kept.attempts.some((own) => own.id === other.id));
  kept.attempts.push(...others);
});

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

/** The latest try before it that played some of the same games; one without errors, if there is any. @param {Attempt} attempt */
export function comparable(attempt) {
  const earlier = kept.attempts
    .slice(0, kept.attempts.indexOf(attempt))
    .filter((other) => other.games.some((game) => attempt.games.some((own) => sameGame(own, game))));
  return earlier.filter((other) => !hasErrors(other)).pop() ?? earlier.pop();
}

/** @param {any} match a row of the job's `matches` @returns {Game} */
function readGame(match) {
  const [own, rival] = match.side === "a" ? match.bots : [match.bots[1], match.bots[0]];
  const points = match.winner === "draw" ? 0.5 : Number(match.winner === match.side);
  return { id: match.id, side: match.side, rival: rival.label, rivalHash: rival.source_hash, seed: match.seed, points, margin: own.hp - rival.hp };
}

/** @param {Attempt} attempt @param {any} job as schema/openapi.yaml describes it */
export function update(attempt, job) {
  const { state, ahead, planned, findings, report } = job;
  Object.assign(attempt, { state, ahead, planned, findings, report, notice: job.error ?? job.notice, games: job.matches.map(readGame) });
}
