// Draws the figures of figures.json, as replay/draw/figures.c does for the GIF.
//
// A figure is the drawing of a robot or an effect. By default it is drawn on its cue's fighter, in that fighter's pose
// after the tick, facing +x. Lengths are in robot radii. Times are in ticks from the start of the cue's tick, so a blow
// lands at time 1. A figure has these keys:
// - `on`: "other" draws the figure on the opponent.
// - `at`: "before" uses the pose before the tick, "now" the pose at this instant, and "place" the cue's spot on the floor.
// - `aims`: the figure points at the other fighter.
// - `under`: the figure is drawn under the robots.
// - `reach`: the unit of length becomes the cue's reach, or this many radii if that is longer.
// - `from`: the time at which the figure appears.
// - `grows`: the start and end times of its animation. With `eases`, the animation slows towards the end.
// - `spans`: the animation lasts for the whole cue instead.
// - `fades`: the start and end times of its fading out.
// - `words`: the colour, size and height of the cue's caption.
// - `parts`: the shapes. Each is a `line` of points or an `arc` (x, radius, and two angles in turns), and is animated
//   towards the numbers in `to`. A part has a `fill` colour, or an outline's `ink` and `width`. It may also have `alpha`,
//   `dashed`, and `copies`, which repeats it around the centre. A GIF leaves out parts marked `glow`.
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
