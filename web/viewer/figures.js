// Draws the figures of figures.json, as replay/draw/figures.c does for the GIF.
//
// `web/viewer/figures.json` describes the robots and every effect. `viewer/figures.js` paints it on a canvas, and
// `draw/figures.c` with cairo. A figure is drawn on its cue's fighter, facing +x, in units of a robot's radius. Times
// are in ticks since the cue's own began, so a blow lands at 1.
// - `on`, `at`: `other` for the opponent; `before` or `now` for its pose before the tick or at this instant, and not after the tick; `place` for the cue's place on the floor.
// - `aims`, `under`: it points at the other fighter; it goes under the robots.
// - `reach`: its unit is the cue's reach, and at least this many radii.
// - `from`, `grows`, `eases`, `fades`: when it appears; the times between which it moves, perhaps slowing; those between which it fades.
// - `spans`: it moves through the whole of its cue.
// - `words`: the ink, size and height of the cue's words.
// - `parts`: each is a `line` of points or an `arc` (x, radius, and two angles in turns), which moves `to` other numbers. It has a `fill`, or an `ink` and `width`, and perhaps `alpha`, `dashed` and `copies` around the centre. A GIF leaves out a `glow`.
import { clamp } from "./fight.js";
import described from "./figures.json";
import { COLOURS, INK, TURN, caption, circle, fill, outline } from "./paint.js";

/**
 * @typedef {import("./paint.js").Pen} Pen
 * @typedef {import("./stage.js").Stage} Stage
 * @typedef {{line?: number[], arc?: number[], to?: number[], copies?: number, fill?: string, ink?: string, width?: number,
 *   alpha?: number, dashed?: boolean}} Part
 * @typedef {{parts: Part[], on?: string, at?: string, aims?: boolean, under?: boolean, reach?: number, from?: number,
 *   grows?: number[], spans?: boolean, eases?: boolean, fades?: number[], words?: {ink: string, size: number, lift: number[]}}} Figure
 * @typedef {{inks: Record<string, string>, length: number, width: number, grown: number, alpha: number}} Brush
 */

const FIGURES = /** @type {Record<string, Figure>} */ (described.figures);

/** @param {Pen} pen @param {Part} part @param {Brush} brush */
function drawPart(pen, part, { inks, length, width, grown, alpha }) {
  const start = part.line ?? part.arc ?? [];
  const numbers = start.map((number, index) => number + ((part.to ?? start)[index] - number) * grown);
  const thickness = (part.width ?? 0) * width;
  pen.globalAlpha = alpha * (part.alpha ?? 1);
  pen.setLineDash(part.dashed ? [thickness, 3 * thickness] : []);
  for (let copy = 0; copy < (part.copies ?? 1); copy++) {
    pen.beginPath();
    if (part.arc) pen.arc(numbers[0] * length, 0, numbers[1] * length, numbers[2] * TURN, numbers[3] * TURN);
    else for (let index = 0; index < numbers.length; index += 2) pen.lineTo(numbers[index] * length, numbers[index + 1] * length);
    if (part.fill) fill(pen, inks[part.fill]);
    if (part.ink) outline(pen, inks[part.ink], thickness);
    pen.rotate(TURN / (part.copies ?? 1));
  }
}

/**
 * Draws a robot at the origin, facing +x, with a radius of 1.
 * @param {Pen} pen @param {number} side @param {"fit" | "struck" | "wrecked"} condition
 */
export function drawRobot(pen, side, condition) {
  if (condition !== "wrecked") {
    const glow = pen.createRadialGradient(0, 0, 0.6, 0, 0, 2.2);
    glow.addColorStop(0, `${COLOURS[side]}50`);
    glow.addColorStop(1, `${COLOURS[side]}00`);
    circle(pen, 0, 0, 2.2);
    fill(pen, glow);
  }
  const inks = { ...INK, own: { fit: COLOURS[side], struck: INK.white, wrecked: INK.steel }[condition] };
  for (const part of FIGURES[`robot_${"ab"[side]}`].parts) drawPart(pen, part, { inks, length: 1, width: 1, grown: 0, alpha: 1 });
}

/** @param {number} age @param {number[] | undefined} span */
function shareOf(age, span) {
  return span ? clamp((age - span[0]) / (span[1] - span[0]), 0, 1) : 0;
}

/**
 * Writes a label beside one bot, placed so that it does not cover the other bot.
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

/** @param {Stage} stage @param {Figure} figure @param {import("./fight.js").Cue} cue */
function drawFigure(stage, figure, cue) {
  const { pen, fight, look, radius } = stage;
  const age = look.calm && cue.tick === fight.length ? cue.lasts : stage.position - cue.tick;
  if (age < (figure.from ?? 0)) return;
  const side = figure.on === "other" ? 1 - cue.side : cue.side;
  const position = figure.at === "now" ? stage.position : cue.tick + Number(figure.at !== "before");
  const placed = figure.at === "place";
  const own = placed ? { ...cue, angle: 0 } : fight.fighter(position, side);
  const other = fight.fighter(position, Number(side === 0));
  const share = shareOf(age, figure.spans ? [0, cue.lasts] : figure.grows);
  /** @type {Brush} */
  const brush = {
    inks: { ...INK, own: COLOURS[cue.side], other: COLOURS[1 - cue.side] },
    length: figure.reach === undefined ? radius : Math.max(stage.pixels(cue.reach), figure.reach * radius),
    width: Math.min(radius, 24 * stage.zoom),
    grown: figure.eases ? 1 - (1 - share) ** 3 : share,
    alpha: 1 - shareOf(age, figure.fades),
  };
  stage.around({ ...own, angle: figure.aims ? Math.atan2(other.y - own.y, other.x - own.x) : own.angle }, () => {
    for (const part of figure.parts) drawPart(pen, part, brush);
  });
  if (!figure.words) return;
  const { ink, size, lift } = figure.words;
  const [x, y] = stage.place(own);
  if (placed) caption(pen, cue.text, [x, y - lift[0] * (brush.length + size * stage.zoom)], brush.inks[ink], size * stage.zoom);
  if (placed || look.hurried) return;
  pen.globalAlpha = 1 - shareOf(age, [3.4, 5]);
  writeBeside(stage, side, lift[0] + (look.calm ? 0 : (lift[1] - lift[0]) * share), cue.text, brush.inks[ink], size);
  pen.globalAlpha = 1;
}

/** @param {Stage} stage @param {boolean} under true for the cues under the robots, false for the cues over them */
export function drawCues(stage, under) {
  for (const cue of stage.fight.cuesAt(stage.position)) {
    // While paused, skip cues still fading from earlier ticks, which would seem to belong to the current tick.
    if (stage.look.paused && cue.tick < stage.tick && cue.side >= 0) continue;
    for (const name of cue.figures) if (Boolean(FIGURES[name].under) === under) drawFigure(stage, FIGURES[name], cue);
  }
}
