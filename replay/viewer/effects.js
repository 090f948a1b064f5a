// Attacks, and what comes of them. Each outcome has a look of its own, as well as a word or a number.
import { SIDES, clamp, landed } from "./fight.js";
import { COLOURS, INK, TURN, caption, circle, fill, outline, trace } from "./paint.js";

/**
 * @typedef {import("./stage.js").Stage} Stage
 * @typedef {import("./fight.js").Act & {tick: number, side: number, age: number}} Attack its age is 1 as it lands
 */

const FADE_TICKS = 5;

/** @param {Stage} stage @param {number} side @param {number} leastAge @returns {Attack | undefined} */
function latestAttack({ fight, position, tick: now, look }, side, leastAge) {
  // Whatever is still fading would be read as that of the paused tick.
  for (let tick = now; tick >= (look.paused ? Math.max(now, 0) : 0) && position - tick < FADE_TICKS; tick--) {
    const act = fight.act(tick, side);
    if (act.outcome && position - tick >= leastAge) return { ...act, tick, side, age: position - tick };
  }
  return undefined;
}

/** @param {Stage} stage @param {Attack} attack */
function drawAttack(stage, attack) {
  const { pen, fight, radius } = stage;
  const [own, other] = [attack.side, 1 - attack.side].map((side) => fight.frame(attack.tick + 1, side));
  const grown = Math.min(attack.age, 1);
  const width = Math.min(radius, 24 * stage.zoom) * (landed(attack) ? 0.5 : 0.18);
  stage.around(own, () => {
    if (attack.action === "attack_melee") {
      pen.beginPath();
      pen.arc(0, 0, Math.max(stage.pixels(fight.rules.melee_range - fight.rules.bot_radius / 2), 1.7 * radius), -0.6, 1.2 * grown - 0.6);
    } else if (landed(attack)) {
      pen.rotate(own.angle);
      trace(pen, [[0, 0], [stage.pixels(other.x - own.x) * grown, stage.pixels(own.y - other.y) * grown]]);
    } else if (attack.outcome === "range" || attack.outcome === "aim") {
      trace(pen, [[0, 0], [stage.pixels(fight.rules.ranged_range) * grown, 0]]);
    } else return;
    pen.globalAlpha = clamp(2 - attack.age, 0, 1);
    pen.setLineDash(landed(attack) ? [] : [width, 3 * width]);
    if (landed(attack)) outline(pen, `${COLOURS[attack.side]}40`, width * 2.2);
    outline(pen, COLOURS[attack.side], width);
    if (landed(attack)) outline(pen, "#ffffff", width * 0.4);
  });
}

/** @param {Stage} stage @param {string} action */
export function drawAttacks(stage, action) {
  for (const side of SIDES) {
    for (const attack of [latestAttack(stage, side, 1.001), latestAttack(stage, side, 0)]) {
      if (attack?.action === action && attack.age < 2) drawAttack(stage, attack);
    }
  }
}

/**
 * Clear of the other bot. What befell a bot goes above it, and what it did wrong below.
 * @param {Stage} stage @param {number} side @param {number} lift @param {string} text @param {string} colour @param {number} size
 */
function writeBeside(stage, side, lift, text, colour, size) {
  const [[x, y], [otherX, otherY]] = [side, 1 - side].map((who) => stage.place(stage.fighters[who]));
  const { radius, zoom } = stage;
  const [half, reach] = [size * zoom * 0.32 * text.length, radius + size * zoom];
  const stacked = Math.abs(y - otherY) > Math.abs(x - otherX) && Math.hypot(x - otherX, y - otherY) < 7 * radius;
  const place = stacked
    ? [x + (side ? 1 : -1) * (radius + 6 * zoom + half), y - (lift * reach) / 2]
    : [x + Math.sign(x - otherX) * Math.max(half - radius * 0.8, 0), y - lift * reach];
  caption(stage.pen, text, place, colour, size * zoom);
}

/** @param {Stage} stage @param {Attack} attack @param {number} faded */
function drawImpact(stage, attack, faded) {
  const { pen, radius } = stage;
  pen.globalAlpha = clamp(1 - faded * 2.2, 0, 1);
  stage.around(stage.fight.frame(attack.tick + 1, 1 - attack.side), () => {
    if (attack.outcome === "blocked") {
      pen.beginPath();
      pen.arc(0, 0, radius * (1.5 + faded), TURN * 0.3, TURN * 0.7);
      outline(pen, "#ffffff", radius * 0.3);
      return;
    }
    for (let spark = 0; spark < 8; spark++) {
      pen.rotate(spark ? TURN / 8 : attack.tick);
      trace(pen, [[radius * (1.2 + 2 * faded), 0], [radius * (1.6 + 2.4 * faded), 0]]);
      outline(pen, COLOURS[attack.side], 3 * stage.zoom);
    }
  });
}

/** A ring where the bot was, and would have been hit. @param {Stage} stage @param {Attack} attack @param {number} faded */
function drawGhost(stage, attack, faded) {
  const { pen } = stage;
  pen.globalAlpha = clamp(0.8 - faded * 1.4, 0, 1);
  stage.around(stage.fight.frame(attack.tick, 1 - attack.side), () => {
    pen.setLineDash([4 * stage.zoom, 5 * stage.zoom]);
    circle(pen, 0, 0, stage.radius);
    outline(pen, COLOURS[1 - attack.side], 2 * stage.zoom);
  });
}

/** @param {Stage} stage @param {Attack} attack */
function drawOutcome(stage, attack) {
  const faded = (attack.age - 1) / (FADE_TICKS - 1);
  const victim = 1 - attack.side;
  if (landed(attack)) drawImpact(stage, attack, faded);
  if (attack.word === "dodged") drawGhost(stage, attack, faded);
  stage.pen.globalAlpha = clamp(2.5 - 2.5 * faded, 0, 1);
  const lift = stage.look.calm ? 1 : 1 + faded / 2;
  if (attack.outcome === "hit") writeBeside(stage, victim, lift, `−${attack.damage}`, COLOURS[victim], 26);
  else if (attack.outcome === "blocked") writeBeside(stage, victim, lift, `blocked −${attack.damage}`, INK.text, 17);
  else if (attack.word === "dodged") writeBeside(stage, victim, 1, attack.word, COLOURS[victim], 17);
  else writeBeside(stage, attack.side, -1, attack.word, INK.dim, 15);
  stage.pen.globalAlpha = 1;
}

/** @param {Stage} stage @param {number} side @param {number} share of the time since the knockout */
function drawBlast(stage, side, share) {
  const { pen, radius } = stage;
  const flown = 1 - (1 - share) ** 3;
  stage.around(stage.fighters[side], () => {
    pen.globalAlpha = clamp(1 - share * 1.6, 0, 1);
    circle(pen, 0, 0, radius * (1.2 + 6 * flown));
    outline(pen, "#ffffff", 9 * stage.zoom * (1.05 - share));
    circle(pen, 0, 0, radius * (1 + 2.5 * flown));
    fill(pen, `${COLOURS[side]}70`);
    pen.globalAlpha = 1;
    for (let shard = 0; shard < 14; shard++) {
      const [far, spin] = [radius * (1 + flown * (0.6 + (shard % 5) * 0.4)), 5 * flown + shard];
      pen.rotate(2.4);
      trace(pen, [[far, 0], [far + Math.cos(spin) * radius * 0.22, Math.sin(spin) * radius * 0.22]]);
      outline(pen, shard % 3 ? COLOURS[side] : INK.steel, radius * 0.16);
    }
  });
}

/** In the half of the stage that the bots are not in. @param {Stage} stage @param {number} share */
function drawStamp(stage, share) {
  const y = (stage.place(stage.fighters[0])[1] + stage.place(stage.fighters[1])[1]) / 2;
  const size = Math.min(stage.width, stage.height) * 0.16 * (1 + Math.max(1 - share * 6, 0));
  caption(stage.pen, "K.O.", [stage.width / 2, stage.height * (y > stage.height * 0.45 ? 0.11 : 0.89)], "#ffffff", size);
}

/** @param {Stage} stage */
export function drawOutcomes(stage) {
  const { fight, position, look } = stage;
  const over = position > fight.length;
  const share = look.calm ? 1 : (position - fight.length) / (fight.end - fight.length);
  for (const side of SIDES) if (over && stage.fighters[side].hp === 0) drawBlast(stage, side, share);
  for (const side of look.hurried ? [] : SIDES) {
    const attack = latestAttack(stage, side, 1);
    const faulted = fight.faulted(stage.tick, side);
    if (faulted) writeBeside(stage, side, -1, "fault", INK.fault, 16);
    // A miss gives way to the answer to it, or the words would pile up.
    else if (attack && (landed(attack) || attack.tick >= (latestAttack(stage, 1 - side, 1)?.tick ?? 0))) drawOutcome(stage, attack);
  }
  if (over) drawStamp(stage, share);
}
