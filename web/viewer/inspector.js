// The inspector, for bot authors. It shows each bot's exact action on a tick, and lists each bot's moments
// (its faults, warnings, hits, misses and prints).
import { element, input, make } from "./dom.js";
import { SIDES } from "./fight.js";

/**
 * @typedef {import("./fight.js").Fight} Fight
 * @typedef {(tick: number) => void} Go
 */

const NUMBER_KEYS = ["dx", "dy", "facing_dx", "facing_dy"];
const KINDS = { fault: "Faults", warning: "Warnings", hit: "Hits", miss: "Misses", parry: "Parries", hill: "The hill", print: "Prints" };
const RUNS_SHOWN = 8;

/** @param {number} side @param {string} name */
function panelPart(side, name) {
  return element(`#panel-${"ab"[side]} .${name}`);
}

/**
 * Describes a bot's location, distance and aim. If an attack missed because of the distance or the aim, that number is left out,
 * because the description of the miss already gives it more precisely.
 * @param {Fight} fight @param {number} tick @param {number} side
 */
function bearings(fight, tick, side) {
  const [own, other] = [side, 1 - side].map((who) => fight.frame(tick + 1, who));
  const outcome = tick < 0 ? "" : fight.act(tick, side).outcome;
  const off = Math.acos(Math.cos(Math.atan2(other.y - own.y, other.x - own.x) - own.angle));
  const apart = outcome === "range" ? "" : `, ${Math.hypot(other.x - own.x, other.y - own.y).toFixed(1)} away`;
  const king = fight.cuesAt(tick + 1).some((cue) => cue.side === side && cue.figures.includes("held")) ? ", alone on the hill" : "";
  return `At (${own.x}, ${own.y})${king}${apart}${outcome === "aim" ? "" : `, aiming ${Math.round((off * 180) / Math.PI)}° off`}`;
}

/**
 * Returns elements for a bot's notes on a tick. Prints come first, since a traceback is long.
 * @param {Fight} fight @param {number} tick @param {number} side
 */
function notesOf(fight, tick, side) {
  const notes = fight.notesOn(tick, side).sort((one, other) => Number(other.kind === "print") - Number(one.kind === "print"));
  const full = fight.packed.logEnds[side];
  if (full !== null && tick > full) {
    const when = full < 0 ? "while it loaded" : `on tick ${full}`;
    notes.unshift({ side, kind: "warning", text: `Its log reached the limit ${when}, so later prints were dropped.` });
  }
  return notes.map((note) => make("pre", { className: note.kind }, note.text));
}

/** @param {Fight} fight @param {number} tick */
export function showTick(fight, tick) {
  for (const side of SIDES) {
    const act = tick < 0 ? undefined : fight.act(tick, side);
    const numbers = act ? fight.numbers(tick, side).map((number, index) => `${NUMBER_KEYS[index]}=${number}`) : [];
    panelPart(side, "act").textContent = act?.told ?? (fight.faulted(tick, side) ? "does not load" : "ready");
    panelPart(side, "action").textContent = [act?.action, ...numbers].join(" ");
    panelPart(side, "bearings").textContent = bearings(fight, tick, side);
    panelPart(side, "notes").replaceChildren(...notesOf(fight, tick, side));
  }
  if (document.activeElement !== input("goto")) input("goto").value = tick < 0 ? "" : String(tick);
}

/** @param {number[][]} runs @param {number} shown @param {Go} go @returns {HTMLElement[]} */
function runButtons(runs, shown, go) {
  const buttons = runs.slice(0, shown).map(([first, last]) => {
    return make("button", { onclick: () => go(first) }, first < 0 ? "load" : first === last ? `${first}` : `${first}–${last}`);
  });
  const rest = runs.slice(shown);
  const more = make("button", { onclick: () => more.replaceWith(...runButtons(rest, 200, go)) }, `${rest.length} more`);
  return rest.length ? [...buttons, more] : buttons;
}

/** @param {import("./fight.js").Moment} moment @param {Go} go */
function momentRow({ kind, text, runs }, go) {
  const count = runs.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const what = make("button", { className: "what", onclick: () => go(runs[0][0]) }, make("bdi", {}, text), count > 1 ? ` ×${count}` : "");
  return make("li", { className: kind }, what, ...runButtons(runs, RUNS_SHOWN, go));
}

/** @param {Fight} fight @param {Go} go */
export function listMoments(fight, go) {
  for (const side of SIDES) {
    const lists = Object.entries(KINDS).flatMap(([kind, heading]) => {
      const rows = fight.film.moments.filter((moment) => moment.side === side && moment.kind === kind).map((moment) => momentRow(moment, go));
      return rows.length ? [make("h4", {}, heading), make("ul", {}, ...rows)] : [];
    });
    element(`#moments-${"ab"[side]} div`).replaceChildren(...(lists.length ? lists : ["It never attacked, faulted or printed."]));
  }
  input("goto").max = String(fight.length - 1);
  element("#last-tick").textContent = fight.length ? `0 to ${fight.length - 1}` : "none was played";
}
