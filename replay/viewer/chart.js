// The timeline: both bots' HP, with a mark for each blow above and for each fault below.
import { SIDES, landed } from "./fight.js";
import { COLOURS, INK, circle, fill, freshPen, outline, trace } from "./paint.js";

export const CHART_MARGIN = 8;

/** @param {import("./paint.js").Pen} pen @param {number} side @param {number} x @param {number} y */
function drawEmblem(pen, side, x, y) {
  if (side === 0) circle(pen, x, y, 3);
  else trace(pen, [[x - 4, y], [x, y - 4], [x + 4, y], [x, y + 4]]);
  fill(pen, COLOURS[side]);
}

/** @param {HTMLCanvasElement} canvas @param {import("./fight.js").Fight} fight */
export function drawChart(canvas, fight) {
  const pen = freshPen(canvas);
  const height = canvas.clientHeight;
  const across = (/** @type {number} */ position) =>
    CHART_MARGIN + ((canvas.clientWidth - 2 * CHART_MARGIN) * position) / Math.max(fight.length, 1);
  pen.fillStyle = "#0b0f1980";
  for (const { first, last } of fight.packed.lulls) pen.fillRect(across(first), 0, across(last + 1) - across(first), height);
  for (const side of SIDES) {
    const level = (/** @type {number} */ index) => height - 12 - ((height - 36) * fight.frame(index, side).hp) / fight.rules.starting_hp;
    const steps = fight.events.flatMap((end) => [[across(end), level(end - 1)], [across(end), level(end)]]);
    trace(pen, [[across(0), level(0)], ...steps, [across(Math.max(fight.length, 1)), level(fight.length)]]);
    pen.setLineDash(side ? [5, 5] : []);
    outline(pen, COLOURS[side], 2);
    pen.setLineDash([]);
    for (const end of fight.events) {
      const x = across(end);
      if (landed(fight.act(end - 1, side))) drawEmblem(pen, side, x, 7 + 8 * side);
      if (!fight.faulted(end - 1, side)) continue;
      trace(pen, [[x - 4, height - 1], [x, height - 9], [x + 4, height - 1]]);
      fill(pen, INK.fault);
    }
  }
}
