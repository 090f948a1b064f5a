// Holds all the state of the try page. Every change goes through `change`, which saves the state and redraws the page.
import { urlOf } from "./dom.js";

/**
 * @typedef {{level: string, where?: string, line: number | null, message: string, count: number}} Finding
 * @typedef {{id: string, side: string, rival: string, rivalHash: string, seed: number, points: number, margin: number, forfeit?: boolean}} Fight
 * @typedef {{rating: number | null, verdict: string | null, next: string | null, opponents: {name: string, about: string, rating: number}[]}} Rating
 *
 * @typedef {object} Entry a try's submission to the ladder. It is saved before it is sent, so that a retry uses the same key and does not create a second bot.
 * @property {string} key
 * @property {boolean} isNew
 * @property {string} [job] the job's id, once the server has accepted the submission
 * @property {{id: string, label: string, words: string}} [result]
 *
 * @typedef {object} Attempt one try
 * @property {string} id the id of the try's job
 * @property {number} number from 1
 * @property {string} idea
 * @property {string | null} code
 * @property {string} [draft] the code as the player has edited it, and not yet played
 * @property {string} [terms] its opponents and rules, to recognise a repeated request
 * @property {string} state
 * @property {number} ahead
 * @property {number} planned
 * @property {Finding[]} findings
 * @property {Fight[]} games
 * @property {string | null} report
 * @property {string | null} notice
 * @property {Rating | null} [rating] if it plays a scale
 * @property {string} [opening] the id of the fight that is shown until the player chooses one
 * @property {string} [rules] the name of the rules, for a try played in the browser
 * @property {string[]} [files] the paths of all of its bot's files, for a try played in the browser
 * @property {number} [downloaded] the fraction of Python's files that the browser has downloaded
 * @property {number} [versus] the number of the try that the player has chosen to compare it with
 * @property {Entry} [entry]
 * @property {boolean} [entered] it is on the ladder
 * @property {boolean} [expired] its fights are no longer kept
 *
 * @typedef {object} Shared what all tabs of this site share
 * @property {Attempt[]} attempts
 * @property {Record<string, string>} texts what was typed or chosen, by each field's data-text
 * @property {string} [opened] the text of the .py file that was opened last, which is played exactly as it is
 * @property {{id: string, paths: string[]}} [folder] the other files of the folder that was opened, which the device keeps under this id
 * @property {{id: string, name: string}} [replay] the replay file that was opened, which the device keeps under this id
 *
 * @typedef {object} View what only this tab shows
 * @property {string} [attempt] the id of the try to show; without one, the latest try is shown
 * @property {string} [fight] the id of the fight to show
 * @property {boolean} [showsReplay]
 * @property {string} [target] the key of the bot whose code is replaced if the try is entered on the ladder
 */

/** The storage key includes the site's path, because sites that share an origin, as on GitHub Pages, also share their storage. */
const KEY = `botarena tries ${new URL(".", urlOf("")).pathname}`;
/** The storage key of release 0.1, shared by the whole origin. It is read only while nothing is stored under KEY. */
const FORMER_KEY = "botarena tries";
const MOST_ATTEMPTS = 20;

/** Runs the action, and returns undefined if it throws, since a browser may refuse all storage. @template T @param {() => T} action */
function ifAllowed(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @returns {Shared | undefined} */
function load() {
  return ifAllowed(() => ({ attempts: [], texts: {}, ...JSON.parse(localStorage.getItem(KEY) ?? localStorage.getItem(FORMER_KEY) ?? "{}") }));
}

export let state = load() ?? { attempts: [], texts: {} };
/** @type {View} */
export const view = ifAllowed(() => JSON.parse(sessionStorage.getItem(KEY) ?? "{}")) ?? {};

/** False while this tab has a change that it could not save to localStorage. */
let isStored = true;
let draw = () => {};

function store() {
  ifAllowed(() => sessionStorage.setItem(KEY, JSON.stringify(view)));
  isStored = ifAllowed(() => (localStorage.setItem(KEY, JSON.stringify(state)), true)) ?? false;
  return isStored;
}

function catchUp() {
  if (isStored) state = load() ?? state;
}

/** Applies the edit, saves the state and redraws the page. The state is reloaded first, so that changes from other tabs are not lost. @param {() => unknown} edit */
export function change(edit) {
  catchUp();
  edit();
  store();
  draw();
}

/** Does nothing if the try has been forgotten meanwhile. @param {string} id @param {(attempt: Attempt) => unknown} edit */
export function changeAttempt(id, edit) {
  change(() => state.attempts.filter((attempt) => attempt.id === id).forEach(edit));
}

/** Calls the function now, and after each change in any tab. @param {() => void} drawPage */
export function drawFromState(drawPage) {
  draw = drawPage;
  for (const type of ["storage", "pageshow"]) addEventListener(type, () => (catchUp(), draw()));
  draw();
}

/** @returns {Attempt | undefined} */
export function shownAttempt() {
  return state.attempts.find(({ id }) => id === view.attempt) ?? state.attempts[state.attempts.length - 1];
}

/** @param {{state: string}} attempt */
export function isOpen(attempt) {
  return attempt.state !== "done" && attempt.state !== "failed";
}

/** Adds a try, and drops any earlier tries that have no code. While there are too many tries to store, drops more: first those
 * that ended without a fight, then the oldest. Call this inside `change`.
 * @param {Attempt} attempt @returns {Attempt[]} the tries that were dropped */
export function addAttempt(attempt) {
  const before = state.attempts;
  attempt.number = Math.max(0, ...before.map((other) => other.number)) + 1;
  state.attempts = [...before.filter((other) => other.code), attempt];
  while (state.attempts.length > MOST_ATTEMPTS || (!store() && load() && state.attempts.length > 1)) {
    const useless = state.attempts.findIndex((other) => other !== attempt && !isOpen(other) && other.games.length === 0);
    if (!attempt.code && useless < 0 && store()) break;
    state.attempts.splice(Math.max(useless, 0), 1);
  }
  return before.filter((other) => !state.attempts.includes(other));
}

/** Call this inside `change`. */
export function forgetAll() {
  ifAllowed(() => localStorage.removeItem(FORMER_KEY));
  state = { attempts: [], texts: { ...state.texts, answer: "", friend: "" } };
}
