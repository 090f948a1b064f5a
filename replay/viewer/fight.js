// The match, as export/html.c packs it. The viewer draws frames and holds no rules.

/**
 * @typedef {object} Packed
 * @property {Record<string, number>} rules
 * @property {string[]} names
 * @property {number} ticksASecond
 * @property {{first: number, last: number, speed: number}[]} lulls
 * @property {number[][][]} frames both fighters at the start, and after each tick
 * @property {[number, number, number, number[]][][]} deeds an Act for each tick and side: the texts of its
 *   action, outcome and description, then its damage and the action's numbers
 * @property {number[][]} notes tick, side, kind, and the texts of its place, message and traceback
 * @property {string[]} texts
 *
 * @typedef {{x: number, y: number, angle: number, hp: number, cooldown: number, uses: number}} Fighter
 * @typedef {{action: string, outcome: string, told: string, damage: number, numbers: number[]}} Act
 * @typedef {{side: number, kind: string, text: string}} Note
 */

export const SIDES = [0, 1];

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @param {Act} act */
export function landed(act) {
  return act.outcome === "hit" || act.outcome === "blocked";
}

// A position runs from 0 to the length. Tick t plays out between t and t + 1.
export class Fight {
  /** @param {Packed} packed */
  constructor(packed) {
    this.packed = packed;
    this.rules = packed.rules;
    this.length = packed.deeds.length;
    /** @type {Map<number, Note[]>} */
    this.notes = new Map();
    for (const [tick, side, kind, ...texts] of packed.notes) {
      const [where, message, traceback] = texts.map((index) => packed.texts[index]);
      const text = (where ? `${where}: ` : "") + message + (traceback ? `\n${traceback}` : "");
      const note = { side, kind: ["fault", "warning", "log"][kind], text };
      this.notes.set(tick, [...this.notesOn(tick), note]);
    }
    /** The positions just after each blow or fault. */
    this.events = packed.deeds
      .map((_, tick) => tick + 1)
      .filter((end) => SIDES.some((s) => landed(this.act(end - 1, s)) || this.faulted(end - 1, s)));
  }

  /** @param {number} tick @returns {Note[]} */
  notesOn(tick) {
    return this.notes.get(tick) ?? [];
  }

  /** @param {number} tick @param {number} side */
  faulted(tick, side) {
    return this.notesOn(tick).some((note) => note.side === side && note.kind === "fault");
  }

  /** @param {number} tick @param {number} side @returns {Act} */
  act(tick, side) {
    const [action, outcome, told, [damage, ...numbers]] = this.packed.deeds[tick][side];
    const { texts } = this.packed;
    return { action: texts[action], outcome: texts[outcome], told: texts[told], damage, numbers };
  }

  /** @param {number} index @param {number} side @returns {Fighter} */
  frame(index, side) {
    const [x, y, dx, dy, hp, cooldown, uses] = this.packed.frames[clamp(index, 0, this.length)][side];
    return { x, y, angle: Math.atan2(dy, dx), hp, cooldown, uses };
  }

  /** @param {number} position @param {number} side @returns {Fighter} */
  fighter(position, side) {
    const share = position - Math.floor(position);
    const from = this.frame(Math.floor(position), side);
    const to = this.frame(Math.floor(position) + 1, side);
    const turn = Math.atan2(Math.sin(to.angle - from.angle), Math.cos(to.angle - from.angle));
    const x = from.x + (to.x - from.x) * share;
    return { ...from, x, y: from.y + (to.y - from.y) * share, angle: from.angle + turn * share };
  }

  /** @param {number} position */
  lullAt(position) {
    return this.packed.lulls.find((lull) => lull.first <= position && position < lull.last + 1);
  }
}
