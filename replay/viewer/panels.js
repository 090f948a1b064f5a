// The text around the arena. A bot's words are only ever set as textContent.
import { SIDES, clamp } from "./fight.js";

const NUMBER_KEYS = ["dx", "dy", "facing_dx", "facing_dy"];
const MOST_PIPS = 8;

/** @param {string} selector */
export function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {import("./fight.js").Fight} fight @param {number} position @param {number} side */
function showCorner(fight, position, side) {
  const part = (/** @type {string} */ name) => element(`#corner-${"ab"[side]} .${name}`);
  const { hp, uses, cooldown } = fight.frame(Math.floor(position), side);
  const all = Math.max(fight.rules.ranged_uses, uses);
  part("hp").textContent = String(hp);
  part("left").style.width = part("lost").style.width = `${clamp((100 * hp) / fight.rules.starting_hp, 0, 100)}%`;
  part("ammo").textContent = all > MOST_PIPS ? `${uses} shots` : "●".repeat(uses) + "○".repeat(all - uses);
  part("ammo").title = `${uses} shots left`;
  part("cooldown").textContent = !uses ? "empty" : cooldown ? `wait ${cooldown}` : "ready";
}

/** @param {import("./fight.js").Fighter} own @param {import("./fight.js").Fighter} other */
function bearings(own, other) {
  const off = Math.atan2(other.y - own.y, other.x - own.x) - own.angle;
  const degrees = Math.round((Math.acos(Math.cos(off)) * 180) / Math.PI);
  const apart = Math.hypot(other.x - own.x, other.y - own.y).toFixed(1);
  return `At (${own.x.toFixed(1)}, ${own.y.toFixed(1)}), ${apart} away, aiming ${degrees}° off`;
}

/** @param {import("./fight.js").Fight} fight @param {number} tick @param {number} side */
function showPanel(fight, tick, side) {
  const part = (/** @type {string} */ name) => element(`#panel-${"ab"[side]} .${name}`);
  const act = tick < 0 ? undefined : fight.act(tick, side);
  const numbers = act?.numbers.map((number, index) => `${NUMBER_KEYS[index]}=${Number(number.toFixed(2))}`);
  part("act").textContent = act?.told ?? (fight.faulted(tick, side) ? "does not load" : "ready");
  part("action").textContent = [act?.action, ...(numbers ?? [])].join(" ");
  part("bearings").textContent = bearings(fight.frame(tick + 1, side), fight.frame(tick + 1, 1 - side));
  const notes = fight.notesOn(tick).filter((note) => note.side === side);
  part("notes").replaceChildren(
    ...notes.map((note) => Object.assign(document.createElement("pre"), { className: note.kind, textContent: note.text })),
  );
}

/** @param {import("./fight.js").Fight} fight @param {number} position */
export function showPanels(fight, position) {
  const tick = Math.ceil(position) - 1;
  for (const side of SIDES) {
    showCorner(fight, position, side);
    showPanel(fight, tick, side);
  }
  element("#tick").textContent = tick < 0 ? "start" : `tick ${tick} / ${fight.length - 1}`;
  element("#result").hidden = position < fight.length;
}
