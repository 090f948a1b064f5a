// Reads the match data that replay/core/film/viewer_data.c packs. The viewer only shows recorded frames,
// and never simulates a tick. Below, "text" in a packed row means an index into `texts`.

/**
 * @typedef {object} Packed
 * @property {Record<string, number>} rules
 * @property {number[][][]} frames both fighters at the start, and after each tick
 * @property {[number, number, string, number?][][]} acts for each tick and side: the action's name (text),
 *   its description (text), its numbers as base64, and an attack's outcome (text)
 * @property {number[][]} notes tick, side, kind and text
 * @property {(number | null)[]} logEnds the tick on which each side's log was full
 * @property {number[][]} marks tick, side, shape (text), colour (text), label (text), and the shape's numbers
 * @property {Film} film
 * @property {{winner: string, verdict: string, cause: string, detail: string, figures: string[][]}} ending
 * @property {string[]} terms the name of the rules, and a sentence for each of their special mechanics
 * @property {string[]} texts
 *
 * @typedef {object} Film as replay/core/film/film.h describes it
 * @property {number} beatsASecond
 * @property {number} widest
 * @property {number[]} speeds
 * @property {number[][]} focuses the centre, width and height that must be in view at each position
 * @property {number[]} events the position after each tick on which something notable happens
 * @property {{from: number, until: number, side: number, text: string}[]} remarks
 * @property {Moment[]} moments
 * @property {number[][]} cues tick, side, length in ticks, reach, figure names (text), caption (text), and optionally x and y
 *
 * @typedef {{side: number, kind: string, text: string, runs: number[][]}} Moment
 * @typedef {{x: number, y: number, angle: number, hp: number, cooldown: number, uses: number}} Fighter
 * @typedef {{action: string, told: string, outcome: string}} Act
 * @typedef {{tick: number, side: number, lasts: number, reach: number, figures: string[], text: string, x: number, y: number}} Cue
 * @typedef {{side: number, kind: string, text: string}} Note
 * @typedef {{side: number, shape: string, colour: string, text: string, numbers: number[]}} Mark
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

/** @template T @param {number[][]} rows each row begins with a tick number @param {(rest: number[]) => T} unpack */
function byTick(rows, unpack) {
  /** @type {Map<number, T[]>} */
  const found = new Map();
  for (const [tick, ...rest] of rows) {
    if (!found.has(tick)) found.set(tick, []);
    found.get(tick)?.push(unpack(rest));
  }
  return found;
}

// A position is a point in the match's time. It runs from 0 to `length`, and after a knockout continues to `end`.
// Tick t plays out between positions t and t + 1.
export class Fight {
  /** @param {Packed} packed */
  constructor(packed) {
    const { texts } = packed;
    this.packed = packed;
    this.rules = packed.rules;
    this.film = packed.film;
    this.length = packed.acts.length;
    this.end = packed.film.speeds.length;
    this.notes = byTick(packed.notes, ([side, kind, text]) => ({ side, kind: ["fault", "warning", "print"][kind], text: texts[text] }));
    this.marks = byTick(packed.marks, ([side, shape, colour, text, ...numbers]) => {
      return { side, shape: texts[shape], colour: texts[colour], text: texts[text], numbers };
    });
  }

  /**
   * Returns the tick that is playing or has just finished at this position, or -1 at the start.
   * @param {number} position
   */
  tickAt(position) {
    return Math.min(Math.ceil(position), this.length) - 1;
  }

  /** @param {number} tick @param {number} side @returns {Note[]} */
  notesOn(tick, side) {
    return this.notes.get(tick)?.filter((note) => note.side === side) ?? [];
  }

  /** @param {number} position @returns {Cue[]} */
  cuesAt(position) {
    const { texts } = this.packed;
    return this.film.cues
      .filter(([tick, , lasts]) => tick < position && position <= tick + lasts)
      .map(([tick, side, lasts, reach, figures, text, x = 0, y = 0]) => {
        return { tick, side, lasts, reach, figures: texts[figures].split(" "), text: texts[text], x, y };
      });
  }

  /** @param {number} tick @param {number} side */
  faulted(tick, side) {
    return this.notesOn(tick, side).some((note) => note.kind === "fault");
  }

  /** @param {number} tick @param {number} side @returns {Act} */
  act(tick, side) {
    const [action, told, , outcome = -1] = this.packed.acts[tick][side];
    const { texts } = this.packed;
    return { action: texts[action], told: texts[told], outcome: texts[outcome] ?? "" };
  }

  /**
   * Returns the numbers of a bot's action (dx, dy and any facing), exactly as the bot gave them.
   * @param {number} tick @param {number} side
   */
  numbers(tick, side) {
    const bytes = Uint8Array.from(atob(this.packed.acts[tick][side][2]), (letter) => letter.charCodeAt(0));
    return Array.from(new Float64Array(bytes.buffer));
  }

  /** @param {number} index @param {number} side @returns {Fighter} */
  frame(index, side) {
    const [x, y, angle, hp, cooldown, uses] = this.packed.frames[clamp(index, 0, this.length)][side];
    return { x, y, angle, hp, cooldown, uses };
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
  focus(position) {
    const [from, to] = [Math.floor(position), Math.ceil(position)].map((at) => this.film.focuses[Math.min(at, this.length)]);
    return from.map((value, index) => value + (to[index] - value) * (position % 1));
  }

  /** @param {number} position @param {boolean} hurries whether lulls are fast-forwarded */
  speed(position, hurries) {
    return Math.min(this.film.speeds[Math.floor(position)] ?? 1, hurries ? Infinity : 1);
  }

  /**
   * Returns the position that is `beats` later. A beat is the time that one tick takes at a speed of 1.
   * @param {number} position @param {number} beats @param {boolean} hurries
   */
  advance(position, beats, hurries) {
    while (position < this.end) {
      const [speed, next] = [this.speed(position, hurries), Math.floor(position) + 1];
      if (position + beats * speed < next) return position + beats * speed;
      beats = Math.max(beats - (next - position) / speed, 0);
      position = next;
    }
    return this.end;
  }

  /** @param {number} position @param {boolean} paused if true, only a remark made on this very tick is returned */
  remark(position, paused) {
    const since = paused ? Math.min(position, this.length) : 0;
    return this.film.remarks.filter(({ from, until }) => since <= from && from <= position && position < until).pop();
  }
}
