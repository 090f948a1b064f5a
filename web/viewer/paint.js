// Colours and canvas helpers that all the drawing code shares.

import { inks } from "./figures.json";

export const INK = inks;
export const COLOURS = [inks.a, inks.b];
export const TURN = 2 * Math.PI;

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * Sizes a canvas to the screen's pixel density, clears it, and returns a context that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

/** @param {Pen} pen @param {number[][]} points */
export function trace(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
}

/** @param {Pen} pen @param {string} colour @param {number} width */
export function outline(pen, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** @param {Pen} pen @param {string | CanvasGradient} colour */
export function fill(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * Returns an outline colour that contrasts with `colour`: light for a dark colour, and dark otherwise.
 * @param {Pen} pen @param {string} colour
 */
export function edgeFor(pen, colour) {
  pen.fillStyle = colour;
  // The canvas normalises the colour, and returns it as #rrggbb, or as rgba(...).
  const plain = String(pen.fillStyle);
  const [red, green, blue] = plain[0] === "#" ? [1, 3, 5].map((at) => parseInt(plain.slice(at, at + 2), 16)) : (plain.match(/[\d.]+/g) ?? []).map(Number);
  return 0.3 * red + 0.59 * green + 0.11 * blue < 70 ? INK.text : INK.back;
}

/**
 * Draws text centred on a point given in CSS pixels, with an outline that keeps it readable over anything.
 * @param {Pen} pen @param {string} text @param {number[]} place @param {string} colour @param {number} size
 */
export function caption(pen, text, [x, y], colour, size) {
  pen.font = `700 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const half = pen.measureText(text).width / 2 + 4;
  const left = Math.min(Math.max(x, half), pen.canvas.clientWidth - half);
  const base = Math.min(Math.max(y, size * 0.7), pen.canvas.clientHeight - size * 0.7);
  pen.strokeStyle = edgeFor(pen, colour);
  pen.lineWidth = size / 4;
  pen.strokeText(text, left, base);
  pen.fillStyle = colour;
  pen.fillText(text, left, base);
}
