// The two robots, drawn facing +x with a radius of 1: A is round with one barrel, B angular with two.
import { COLOURS, INK, circle, fill, outline, trace } from "./paint.js";

/** @param {import("./paint.js").Pen} pen @param {string} colour */
function drawRound(pen, colour) {
  for (const y of [-0.88, 0.88]) {
    trace(pen, [[-0.55, y], [0.55, y]]);
    outline(pen, INK.steel, 0.46);
  }
  circle(pen, 0, 0, 0.86);
  fill(pen, colour);
  outline(pen, INK.back, 0.1);
  trace(pen, [[0.2, 0], [1.35, 0]]);
  outline(pen, INK.back, 0.46);
  outline(pen, INK.text, 0.28);
  circle(pen, 0, 0, 0.44);
  fill(pen, INK.back);
  circle(pen, 0.06, 0, 0.2);
  fill(pen, INK.text);
}

/** @param {import("./paint.js").Pen} pen @param {string} colour */
function drawAngular(pen, colour) {
  for (const y of [-0.58, 0.58]) {
    trace(pen, [[0, y], [1.2, y]]);
    outline(pen, INK.text, 0.22);
  }
  trace(pen, [[1.1, 0], [0.1, 0.95], [-1, 0.95], [-0.6, 0], [-1, -0.95], [0.1, -0.95]]);
  pen.closePath();
  fill(pen, colour);
  outline(pen, INK.back, 0.1);
  trace(pen, [[-0.05, -0.42], [0.38, 0], [-0.05, 0.42]]);
  outline(pen, INK.back, 0.42);
  outline(pen, INK.text, 0.14);
}

/** @param {import("./paint.js").Pen} pen @param {number} side @param {"fit" | "struck" | "wrecked"} condition */
export function drawRobot(pen, side, condition) {
  const colour = { fit: COLOURS[side], struck: "#ffffff", wrecked: "#4a5570" }[condition];
  if (condition !== "wrecked") {
    const glow = pen.createRadialGradient(0, 0, 0.6, 0, 0, 2.2);
    glow.addColorStop(0, `${COLOURS[side]}50`);
    glow.addColorStop(1, `${COLOURS[side]}00`);
    circle(pen, 0, 0, 2.2);
    fill(pen, glow);
  }
  [drawRound, drawAngular][side](pen, colour);
}
