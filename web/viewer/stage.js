// A Stage is the canvas at one position in the match, seen through the camera. Everything drawn on it
// depends on the position alone, so seeking needs no history.
import { SIDES, clamp, landed } from "./fight.js";
import { freshPen } from "./paint.js";

/**
 * @typedef {import("./fight.js").Fight} Fight
 * @typedef {{rings: boolean, follow: boolean, hurried: boolean, marks: boolean, calm: boolean, paused: boolean}} Look
 */

export class Stage {
  /** @param {HTMLCanvasElement} canvas @param {Fight} fight @param {number} position @param {Look} look */
  constructor(canvas, fight, position, look) {
    this.pen = freshPen(canvas);
    this.fight = fight;
    this.position = position;
    this.look = look;
    this.tick = fight.tickAt(position);
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    const { widest } = fight.film;
    const middle = fight.rules.arena_size / 2;
    const [x, y, wide, high] = look.follow ? fight.focus(position) : [middle, middle, widest, widest];
    const least = Math.max(Math.min(this.width, this.height), 1);
    this.scale = Math.max(Math.min(this.width / wide, this.height / high), least / widest);
    /** The scale factor for line widths and text. */
    this.zoom = clamp(least / 480, 0.75, 2.4);
    // Keep the camera where it shows as little as possible of the space outside the arena.
    this.centre = [x, y].map((value, axis) => {
      const slack = Math.max((widest - [this.width, this.height][axis] / this.scale) / 2, 0);
      return clamp(value, middle - slack, middle + slack);
    });
    this.radius = clamp(fight.rules.bot_radius * this.scale, 13 * this.zoom, least);
    this.fighters = SIDES.map((side) => fight.fighter(position, side));
    if (!look.calm) this.pen.translate(...this.shake());
  }

  /**
   * Returns the picture's offset in pixels. A blow jolts the picture, and a knockout shakes it.
   * @returns {[number, number]}
   */
  shake() {
    const { fight, position } = this;
    const settled = Math.floor(position) - 1;
    const struck = settled >= 0 && settled < fight.length && SIDES.some((side) => landed(fight.act(settled, side)));
    const force = position > fight.length ? 9 * Math.max(1 - (position - fight.length) / 3, 0) : struck ? 2.5 * (1 - (position % 1)) : 0;
    return [Math.sin(position * 6 * Math.PI) * force * this.zoom, Math.sin(position * 4 * Math.PI) * force * this.zoom];
  }

  /**
   * Converts arena units to pixels. The result is capped, since the rules may make a range far larger than the arena.
   * @param {number} length
   */
  pixels(length) {
    return clamp(length * this.scale, -1e5, 1e5);
  }

  /**
   * Converts a point in the arena to CSS pixels. The arena's y axis points up.
   * @param {{x: number, y: number}} point
   */
  place({ x, y }) {
    return [this.width / 2 + this.pixels(x - this.centre[0]), this.height / 2 - this.pixels(y - this.centre[1])];
  }

  /** @param {number[]} point in arena coordinates */
  shows([x, y]) {
    const [across, down] = this.place({ x, y });
    return across >= 0 && down >= 0 && across <= this.width && down <= this.height;
  }

  /** Draws with the origin on a fighter and +x along its facing. @param {{x: number, y: number, angle: number}} fighter @param {() => void} draw */
  around(fighter, draw) {
    const [x, y] = this.place(fighter);
    this.pen.save();
    this.pen.translate(x, y);
    this.pen.rotate(-fighter.angle);
    draw();
    this.pen.restore();
  }
}
