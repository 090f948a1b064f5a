// The arena at one moment. It is a function of the position alone, so seeking needs no history.
import { SIDES, clamp, landed } from "./fight.js";
import { COLOURS, INK, TURN, caption, circle, fill, freshPen, outline, trace } from "./paint.js";
import { drawRobot } from "./robot.js";

/**
 * @typedef {import("./fight.js").Fight} Fight
 * @typedef {import("./fight.js").Fighter} Fighter
 * @typedef {{rings: boolean, follow: boolean, hurried: boolean}} Look
 */

const TRAIL_TICKS = 9;
const FADE_TICKS = 5;
const MISSES = { range: "too far", aim: "off target", cooldown: "reloading", no_ammunition: "no ammo" };

/**
 * A square that holds both bots, smoothed over the ticks around this one.
 * @param {Fight} fight @param {number} position @param {Look} look
 */
function camera(fight, position, look) {
  const whole = fight.rules.arena_size * 1.08;
  const middle = fight.rules.arena_size / 2;
  let [x, y, span, weights] = [0, 0, 0, 0];
  for (let index = Math.floor(position) - 6; index <= position + 7; index++) {
    const [a, b] = SIDES.map((side) => fight.frame(index, side));
    const weight = Math.max(0, 1 - Math.abs(index - position) / 7);
    const apart = Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
    x += (weight * (a.x + b.x)) / 2;
    y += (weight * (a.y + b.y)) / 2;
    span += weight * (apart + fight.rules.move_speed * 5 + whole * 0.3);
    weights += weight;
  }
  // In a lull time races, and a camera that kept up would only shake.
  const lull = look.hurried ? fight.lullAt(position) : undefined;
  const wide = lull ? clamp(Math.min(position - lull.first, lull.last + 1 - position) / (3 * lull.speed), 0, 1) : 0;
  span = look.follow ? Math.min(span / weights, whole) * (1 - wide) + whole * wide : whole;
  const slack = (whole - span) / 2;
  const [left, bottom] = [x, y].map((sum) => clamp(sum / weights, middle - slack, middle + slack) - span / 2);
  return { left, top: bottom + span, span };
}

class Scene {
  /** @param {HTMLCanvasElement} canvas @param {Fight} fight @param {number} position @param {Look} look */
  constructor(canvas, fight, position, look) {
    this.pen = freshPen(canvas);
    this.fight = fight;
    this.position = position;
    this.view = camera(fight, position, look);
    this.scale = canvas.clientWidth / this.view.span;
    this.radius = clamp(fight.rules.bot_radius * this.scale, 9, canvas.clientWidth);
    this.cone = (fight.rules.cone_degrees * TURN) / 360;
    this.fighters = SIDES.map((side) => fight.fighter(position, side));
  }

  /** In CSS pixels. The arena's y points up. @param {{x: number, y: number}} point */
  place({ x, y }) {
    return [(x - this.view.left) * this.scale, (this.view.top - y) * this.scale];
  }

  /** Draws with the origin on a fighter and +x along its facing. @param {Fighter} fighter @param {() => void} draw */
  around(fighter, draw) {
    const [x, y] = this.place(fighter);
    this.pen.save();
    this.pen.translate(x, y);
    this.pen.rotate(-fighter.angle);
    draw();
    this.pen.restore();
  }

  /** @param {number} radius */
  wedge(radius) {
    trace(this.pen, [[0, 0]]);
    this.pen.arc(0, 0, radius, -this.cone, this.cone);
    this.pen.closePath();
  }

  drawFloor() {
    const { pen } = this;
    const size = this.fight.rules.arena_size;
    const [left, top] = this.place({ x: 0, y: size });
    const side = size * this.scale;
    pen.beginPath();
    pen.rect(left, top, side, side);
    fill(pen, INK.floor);
    outline(pen, "#4cc2ff14", 12);
    outline(pen, "#52628a", 2);
    for (let line = 1; line < 10; line++) {
      const offset = (side * line) / 10;
      trace(pen, [[left + offset, top], [left + offset, top + side]]);
      pen.moveTo(left, top + offset);
      pen.lineTo(left + side, top + offset);
      outline(pen, "#1c2740", 1);
    }
    circle(pen, left + side / 2, top + side / 2, side * 0.15);
    outline(pen, INK.line, 2);
  }

  /** @param {number} side */
  drawTrail(side) {
    for (let age = 0; age < Math.min(TRAIL_TICKS, this.position); age++) {
      const tick = Math.ceil(this.position) - age;
      const ends = [Math.min(tick, this.position), tick - 1].map((at) => this.fight.fighter(at, side));
      this.pen.globalAlpha = 0.4 * (1 - age / TRAIL_TICKS);
      trace(this.pen, ends.map((end) => this.place(end)));
      outline(this.pen, COLOURS[side], this.radius * 0.25);
    }
    this.pen.globalAlpha = 1;
  }

  /** Its cone, out to a shot's range while it has one ready. @param {number} side @param {boolean} rings */
  drawReach(side, rings) {
    const { pen } = this;
    const { melee_range: melee, ranged_range: ranged } = this.fight.rules;
    const fighter = this.fighters[side];
    const [near, far] = [melee, ranged].map((range) => Math.min(range * this.scale, 1e4));
    this.around(fighter, () => {
      if (fighter.uses > 0) {
        const shine = pen.createRadialGradient(0, 0, 0, 0, 0, far);
        shine.addColorStop(0, COLOURS[side] + (fighter.cooldown ? "16" : "48"));
        shine.addColorStop(1, COLOURS[side] + (fighter.cooldown ? "04" : "10"));
        this.wedge(far);
        fill(pen, shine);
      }
      this.wedge(near);
      fill(pen, `${COLOURS[side]}40`);
      pen.setLineDash(side ? [2, 6] : [8, 7]);
      for (const range of rings ? [near, far] : []) {
        circle(pen, 0, 0, range);
        outline(pen, `${COLOURS[side]}b0`, 1.5);
      }
    });
  }

  /** @param {number} side */
  drawFighter(side) {
    const tick = Math.ceil(this.position) - 1;
    const settled = Math.floor(this.position) - 1;
    const struck = settled >= 0 && this.position % 1 > 0 && this.position % 1 < 0.5 && landed(this.fight.act(settled, 1 - side));
    this.around(this.fighters[side], () => {
      this.pen.scale(this.radius, this.radius);
      drawRobot(this.pen, side, this.fighters[side].hp <= 0 ? "wrecked" : struck ? "struck" : "fit");
      if (tick < 0 || this.fight.act(tick, side).action !== "defend") return;
      this.pen.beginPath(); // a block covers the back
      this.pen.arc(0, 0, 1.45, TURN * 0.33, TURN * 0.67);
      outline(this.pen, `${COLOURS[side]}70`, 0.55);
      outline(this.pen, INK.text, 0.2);
    });
  }

  /** @param {number} tick @param {number} side @param {number} age 1 when the attack lands */
  drawAttack(tick, side, age) {
    const { pen } = this;
    const act = this.fight.act(tick, side);
    const [own, other] = [side, 1 - side].map((who) => this.fight.frame(tick + 1, who));
    const grown = Math.min(age, 1);
    pen.globalAlpha = clamp(2 - age, 0, 1) * (landed(act) ? 1 : 0.45);
    if (act.action === "attack_melee") {
      this.around(own, () => {
        const sweep = Math.max(this.cone, 0.6);
        pen.beginPath();
        pen.arc(0, 0, clamp(this.fight.rules.melee_range * this.scale, this.radius * 1.8, 1e4), -sweep, sweep * (2 * grown - 1));
        outline(pen, COLOURS[side], this.radius * 0.5);
        outline(pen, "#ffffff", this.radius * 0.16);
      });
    } else if (landed(act)) {
      const reached = { x: own.x + (other.x - own.x) * grown, y: own.y + (other.y - own.y) * grown };
      trace(pen, [this.place(own), this.place(reached)]);
      outline(pen, `${COLOURS[side]}50`, this.radius * 0.9);
      outline(pen, COLOURS[side], this.radius * 0.38);
      outline(pen, "#ffffff", this.radius * 0.14);
    } else if (act.outcome === "range" || act.outcome === "aim") {
      this.around(own, () => {
        pen.setLineDash([3, 8]);
        trace(pen, [[this.radius, 0], [Math.min(this.fight.rules.ranged_range * this.scale, 1e4) * grown, 0]]);
        outline(pen, COLOURS[side], 3);
      });
    }
    pen.globalAlpha = 1;
  }

  /** Sparks, and a number that drifts away from the attacker. @param {number} tick @param {number} side @param {number} age */
  drawImpact(tick, side, age) {
    const { pen } = this;
    const act = this.fight.act(tick, side);
    const [[fromX, fromY], [x, y]] = [side, 1 - side].map((who) => this.place(this.fight.frame(tick + 1, who)));
    const faded = (age - 1) / FADE_TICKS;
    pen.globalAlpha = clamp(1 - faded * 2.5, 0, 1);
    for (let spark = 0; spark < 8; spark++) {
      const angle = tick + (spark * TURN) / 8;
      const distances = [1.3 + faded * 4, 1.8 + faded * 5].map((distance) => distance * this.radius);
      trace(pen, distances.map((distance) => [x + Math.cos(angle) * distance, y + Math.sin(angle) * distance]));
      outline(pen, act.outcome === "blocked" ? INK.text : COLOURS[side], 2);
    }
    pen.globalAlpha = 1 - faded;
    const text = `−${act.damage}${act.outcome === "blocked" ? " blocked" : ""}`;
    const aside = (Math.sign(x - fromX) || side - 0.5) * (this.radius + 22);
    const rise = y < 110 || (y > fromY + this.radius && y < pen.canvas.clientHeight - 110) ? -1 : 1;
    caption(pen, text, [x + aside, y + 7 - rise * (this.radius + 16 + faded * 95)], COLOURS[1 - side], 19);
    pen.globalAlpha = 1;
  }

  /** What went wrong for it on this tick. @param {number} side */
  drawMishap(side) {
    const tick = Math.ceil(this.position) - 1;
    const faulted = this.fight.faulted(tick, side);
    const text = faulted ? "fault" : tick >= 0 && /** @type {Record<string, string>} */ (MISSES)[this.fight.act(tick, side).outcome];
    const [[x, y], [, otherY]] = [side, 1 - side].map((who) => this.place(this.fighters[who]));
    const below = y === otherY ? side === 1 : y > otherY;
    if (text) caption(this.pen, text, [x, y + 5 + (below ? 1 : -1) * (this.radius + 16)], faulted ? INK.fault : INK.dim, 13);
  }

  /** @param {number} ticks @param {(tick: number, side: number, age: number) => void} visit */
  recently(ticks, visit) {
    for (let tick = Math.max(0, Math.ceil(this.position) - ticks); tick < this.position; tick++) {
      for (const side of SIDES) {
        if (this.fight.act(tick, side).outcome !== "none") visit(tick, side, this.position - tick);
      }
    }
  }
}

/** @param {HTMLCanvasElement} canvas @param {Fight} fight @param {number} position @param {Look} look */
export function drawArena(canvas, fight, position, look) {
  const scene = new Scene(canvas, fight, position, look);
  scene.drawFloor();
  for (const side of SIDES) scene.drawTrail(side);
  for (const side of SIDES) if (scene.fighters[side].hp > 0) scene.drawReach(side, look.rings);
  const drawAttacks = (/** @type {string} */ action) =>
    scene.recently(2, (tick, side, age) => fight.act(tick, side).action === action && scene.drawAttack(tick, side, age));
  drawAttacks("attack_ranged");
  for (const side of SIDES) scene.drawFighter(side);
  drawAttacks("attack_melee");
  if (!look.hurried) for (const side of SIDES) scene.drawMishap(side);
  scene.recently(FADE_TICKS, (tick, side, age) => {
    if (age >= 1 && landed(fight.act(tick, side))) scene.drawImpact(tick, side, age);
  });
}
