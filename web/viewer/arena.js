// Draws the arena at one instant of the match: the floor, the bots, and the marks that the bots drew.
import { SIDES } from "./fight.js";
import { drawCues, drawRobot } from "./figures.js";
import { COLOURS, INK, TURN, caption, circle, edgeFor, fill, outline, trace } from "./paint.js";

/** @typedef {import("./stage.js").Stage} Stage */

const TRAIL_TICKS = 9;

/** @param {Stage} stage */
function drawFloor(stage) {
  const { pen } = stage;
  const size = stage.fight.rules.arena_size;
  const [left, top] = stage.place({ x: 0, y: size });
  const side = stage.pixels(size);
  pen.beginPath();
  // A bot's centre stops at the arena's edge, so the wall is drawn one bot radius further out.
  pen.rect(left - stage.radius, top - stage.radius, side + 2 * stage.radius, side + 2 * stage.radius);
  outline(pen, "#4cc2ff14", 18 * stage.zoom);
  fill(pen, INK.floor);
  outline(pen, INK.steel, 3 * stage.zoom);
  for (let line = 1; line < 10; line++) {
    const offset = (side * line) / 10;
    trace(pen, [[left + offset, top - stage.radius], [left + offset, top + side + stage.radius]]);
    pen.moveTo(left - stage.radius, top + offset);
    pen.lineTo(left + side + stage.radius, top + offset);
    outline(pen, "#1c2740", 1);
  }
  if (stage.fight.rules.hill_radius) return; // the centre ring could be mistaken for a hill
  circle(pen, left + side / 2, top + side / 2, side * 0.15);
  outline(pen, INK.line, 2);
}

/** @param {Stage} stage @param {number} side */
function drawTrail(stage, side) {
  const { pen, position } = stage;
  for (let age = 0; age < Math.min(TRAIL_TICKS, position); age++) {
    const tick = Math.ceil(position) - age;
    const ends = [Math.min(tick, position), tick - 1].map((at) => stage.place(stage.fight.fighter(at, side)));
    pen.globalAlpha = 0.35 * (1 - age / TRAIL_TICKS);
    trace(pen, ends);
    outline(pen, COLOURS[side], 4 * stage.zoom);
  }
  pen.globalAlpha = 1;
}

/**
 * Draws a bot's attack cone, which extends to shooting range while the bot has shots left.
 * @param {Stage} stage @param {number} side
 */
function drawReach(stage, side) {
  const { pen } = stage;
  const { melee_range: melee, ranged_range: ranged, cone_degrees: degrees } = stage.fight.rules;
  const fighter = stage.fighters[side];
  const [near, far] = [melee, ranged].map((range) => stage.pixels(range));
  const wedge = (/** @type {number} */ radius) => {
    trace(pen, [[0, 0]]);
    pen.arc(0, 0, radius, (-degrees * TURN) / 360, (degrees * TURN) / 360);
  };
  stage.around(fighter, () => {
    if (fighter.uses > 0) {
      const shine = pen.createRadialGradient(0, 0, 0, 0, 0, far);
      shine.addColorStop(0, COLOURS[side] + (fighter.cooldown ? "10" : "40"));
      shine.addColorStop(1, COLOURS[side] + (fighter.cooldown ? "03" : "0c"));
      wedge(far);
      fill(pen, shine);
    }
    wedge(near);
    fill(pen, `${COLOURS[side]}28`);
    pen.setLineDash(side ? [2, 6] : [8, 7]);
    for (const range of stage.look.rings ? [near, far] : []) {
      circle(pen, 0, 0, range);
      outline(pen, `${COLOURS[side]}b0`, 1.5);
    }
  });
}

/** @param {Stage} stage @param {number} side */
function drawFighter(stage, side) {
  const { pen, fight, position } = stage;
  const settled = Math.floor(position) - 1;
  const flashes = !stage.look.calm && position % 1 > 0 && position % 1 < 0.5 && settled >= 0 && settled < fight.length;
  const struck = flashes && fight.act(settled, 1 - side).outcome === "hit";
  stage.around(stage.fighters[side], () => {
    pen.scale(stage.radius, stage.radius);
    drawRobot(pen, side, stage.fighters[side].hp <= 0 ? "wrecked" : struck ? "struck" : "fit");
  });
}

/** @param {Stage} stage @param {import("./fight.js").Mark} mark */
function drawMark(stage, { side, shape, colour, text, numbers }) {
  const { pen } = stage;
  const [x, y] = stage.place({ x: numbers[0], y: numbers[1] });
  const ink = CSS.supports("color", colour) ? colour : COLOURS[side];
  if (shape === "label") {
    if (stage.shows(numbers)) caption(pen, text, [x, y], ink, 13 * stage.zoom);
  } else if (shape === "point") {
    circle(pen, x, y, 3.5 * stage.zoom);
    outline(pen, edgeFor(pen, ink), 2 * stage.zoom);
    fill(pen, ink);
  } else {
    if (shape === "line") trace(pen, [[x, y], stage.place({ x: numbers[2], y: numbers[3] })]);
    else circle(pen, x, y, Math.abs(stage.pixels(numbers[2])));
    if (edgeFor(pen, ink) === INK.text) outline(pen, INK.text, 3.5 * stage.zoom);
    outline(pen, ink, 1.5 * stage.zoom);
  }
}

/**
 * Returns how many of the current tick's marks are inside the arena but out of the camera's view.
 * @param {Stage} stage
 */
export function hiddenMarks(stage) {
  const size = stage.fight.rules.arena_size;
  const isHidden = (/** @type {number[]} */ point) => point.every((value) => value >= 0 && value <= size) && !stage.shows(point);
  const marks = stage.look.marks ? (stage.fight.marks.get(stage.tick) ?? []) : [];
  return marks.filter(({ shape, numbers }) => isHidden(numbers.slice(0, 2)) || (shape === "line" && isHidden(numbers.slice(2)))).length;
}

/**
 * Draws "K.O." in the half of the stage that the bots are not in.
 * @param {Stage} stage
 */
function drawStamp(stage) {
  const y = (stage.place(stage.fighters[0])[1] + stage.place(stage.fighters[1])[1]) / 2;
  const swell = stage.look.calm ? 1 : Math.max(2 - (stage.position - stage.fight.length), 1);
  const place = [stage.width / 2, stage.height * (y > stage.height * 0.45 ? 0.11 : 0.89)];
  caption(stage.pen, "K.O.", place, INK.white, Math.min(stage.width, stage.height) * 0.16 * swell);
}

/** @param {Stage} stage */
export function drawArena(stage) {
  drawFloor(stage);
  for (const side of SIDES) drawTrail(stage, side);
  for (const side of SIDES) if (stage.fighters[side].hp > 0 && stage.position <= stage.fight.length) drawReach(stage, side);
  drawCues(stage, true);
  for (const side of SIDES) drawFighter(stage, side);
  drawCues(stage, false);
  if (stage.position > stage.fight.length) drawStamp(stage);
  if (stage.look.marks) for (const mark of stage.fight.marks.get(stage.tick) ?? []) drawMark(stage, mark);
}
