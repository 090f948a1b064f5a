// Draws the timeline. In watch mode it marks only the blows that have been shown so far. In inspect mode
// it plots both bots' HP, with symbols for A's hits, faults and other events above, and for B's below.
import { SIDES } from "./fight.js";
import { COLOURS, INK, circle, fill, freshPen, outline, trace } from "./paint.js";

/** @typedef {import("./paint.js").Pen} Pen */

export const CHART_MARGIN = 8;

/** @type {Record<string, (pen: Pen, x: number, y: number, colour: string) => void>} */
const SIGNS = {
  hill(pen, x, y, colour) {
    trace(pen, [[x - 1.5, y], [x + 1.5, y]]);
    outline(pen, `${colour}80`, 2);
  },
  parry(pen, x, y, colour) {
    trace(pen, [[x - 4, y], [x, y - 4], [x + 4, y], [x, y + 4], [x - 4, y]]);
    fill(pen, INK.text);
    outline(pen, colour, 1);
  },
  print(pen, x, y) {
    trace(pen, [[x, y - 2], [x, y + 2]]);
    outline(pen, INK.steel, 2);
  },
  miss(pen, x, y, colour) {
    circle(pen, x, y, 2.5);
    outline(pen, `${colour}a0`, 1);
  },
  hit(pen, x, y, colour) {
    circle(pen, x, y, 3.5);
    fill(pen, colour);
  },
  warning(pen, x, y) {
    trace(pen, [[x - 4, y + 4], [x, y - 4], [x + 4, y + 4], [x - 4, y + 4]]);
    outline(pen, INK.fault, 1);
  },
  fault(pen, x, y) {
    trace(pen, [[x - 4, y + 4], [x, y - 4], [x + 4, y + 4]]);
    fill(pen, INK.fault);
  },
};

/**
 * Returns the set of x coordinates, in pixels, of the ticks in `runs` that are before `seen`. A run is a range [first, last] of ticks.
 * @param {number[][]} runs @param {(position: number) => number} across @param {number} seen
 */
function columnsOf(runs, across, seen) {
  const columns = new Set();
  for (const [first, last] of runs) {
    for (let tick = first; tick <= last && tick < seen; tick++) columns.add(Math.round(across(tick + 1)));
  }
  return columns;
}

/** @param {Pen} pen @param {import("./fight.js").Fight} fight @param {(position: number) => number} across @param {number} height */
function drawHealth(pen, fight, across, height) {
  for (const side of SIDES) {
    const level = (/** @type {number} */ index) => height - 18 - ((height - 36) * fight.frame(index, side).hp) / fight.rules.starting_hp;
    const changes = Array.from({ length: fight.length }, (_, tick) => tick + 1).filter((end) => level(end) !== level(end - 1));
    const steps = changes.flatMap((end) => [[across(end), level(end - 1)], [across(end), level(end)]]);
    trace(pen, [[across(0), level(0)], ...steps, [across(Math.max(fight.length, 1)), level(fight.length)]]);
    pen.setLineDash(side ? [5, 5] : []);
    outline(pen, COLOURS[side], 2);
    pen.setLineDash([]);
  }
}

/** @param {HTMLCanvasElement} canvas @param {import("./fight.js").Fight} fight @param {boolean} whole @param {number} seen the position that playback has reached */
export function drawChart(canvas, fight, whole, seen) {
  const pen = freshPen(canvas);
  const height = canvas.clientHeight;
  const across = (/** @type {number} */ position) =>
    CHART_MARGIN + ((canvas.clientWidth - 2 * CHART_MARGIN) * position) / Math.max(fight.length, 1);
  if (whole) drawHealth(pen, fight, across, height);
  else {
    trace(pen, [[across(0), height / 2], [across(Math.min(seen, fight.length)), height / 2]]);
    outline(pen, INK.steel, 3);
  }
  for (const kind of whole ? Object.keys(SIGNS) : ["hill", "hit", "parry"]) {
    for (const { side, runs } of fight.film.moments.filter((moment) => moment.kind === kind)) {
      const y = whole ? [8, height - 8][side] : height / 2 + [-6, 6][side];
      for (const x of columnsOf(runs, across, whole ? Infinity : seen)) SIGNS[kind](pen, x, y, COLOURS[side]);
    }
  }
}
