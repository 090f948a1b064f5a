// The text around the arena: each bot's status in its corner, the commentary, and the result at the end.
import { canvas, element, input, make } from "./dom.js";
import { SIDES, clamp } from "./fight.js";
import { drawRobot } from "./figures.js";
import { COLOURS, INK, freshPen } from "./paint.js";

/** @typedef {import("./fight.js").Fight} Fight */

const MOST_PIPS = 8;

/** @param {Fight} fight @param {number} position @param {number} side */
function showCorner(fight, position, side) {
  const part = (/** @type {string} */ name) => element(`#corner-${"ab"[side]} .${name}`);
  const { hp, uses, cooldown } = fight.frame(Math.floor(position), side);
  const all = Math.max(fight.rules.ranged_uses, uses);
  part("hp").textContent = String(hp);
  part("left").style.width = part("lost").style.width = `${clamp((100 * hp) / fight.rules.starting_hp, 0, 100)}%`;
  part("ammo").textContent = all > MOST_PIPS ? `${uses} shots` : "●".repeat(uses) + "○".repeat(all - uses);
  part("ammo").title = `${uses} shots left`;
  part("cooldown").textContent = !uses ? "empty" : cooldown ? `wait ${cooldown}` : "ready";
}

/** @param {Fight} fight @param {number} position @param {boolean} paused */
export function showPanels(fight, position, paused) {
  for (const side of SIDES) showCorner(fight, position, side);
  const { side, text } = fight.remark(position, paused) ?? { side: 2, text: "" };
  if (element("#remark").textContent !== text) Object.assign(element("#remark"), { textContent: text, className: `remark ${"ab"[side] ?? ""}` });
  const tick = fight.tickAt(position);
  element("#tick").textContent = tick < 0 ? "start" : `tick ${tick}`;
}

/** Draws the two robots on the opening title card. */
export function drawOpening(/** @type {Fight} */ fight) {
  const [title, ...sentences] = fight.packed.terms;
  element("#terms").replaceChildren(make("b", {}, title), ...sentences.map((sentence) => ` ${sentence}`));
  for (const side of SIDES) {
    const portrait = canvas(`portrait-${"ab"[side]}`);
    const [pen, size] = [freshPen(portrait), portrait.clientWidth];
    pen.translate(size / 2, size / 2);
    pen.scale((side ? -size : size) / 4.4, size / 4.4);
    drawRobot(pen, side, "fit");
  }
}

/**
 * Fills in the result panel, which stays empty until the match has ended.
 * @param {Fight} fight
 */
export function showEnding(fight) {
  const { winner, verdict, cause, detail, figures } = fight.packed.ending;
  element("#verdict").className = winner;
  for (const [id, text] of Object.entries({ verdict, cause, detail })) Object.assign(element(`#${id}`), { textContent: text, title: text });
  ["headings", "a", "b"].forEach((name, index) => {
    const row = element(`#figures-${name}`);
    row.replaceChildren(row.children[0], ...figures.map((figure) => make(index ? "td" : "th", {}, figure[index])));
  });
  // Suggest a random seed for a rematch, since the next seed in sequence may have been played already.
  if (input("seed")) input("seed").value = String(Math.floor(Math.random() * 1e6));
}

function pageLink() {
  return new URL(element(".viewer").dataset.link || location.href, location.href);
}

/** Returns true if the page has a web URL to share. A local file's path is of no use to anyone else. */
export function hasLink() {
  return pageLink().protocol.startsWith("http");
}

/**
 * Copies the page's link. Falls back to execCommand where the Clipboard API is refused, as on a page without HTTPS.
 * @param {HTMLElement} button @param {string} hash
 */
export async function copyLink(button, hash) {
  const link = pageLink();
  link.hash = hash;
  const label = (button.dataset.label ??= button.textContent ?? "");
  try {
    await navigator.clipboard.writeText(link.href);
  } catch {
    const field = /** @type {HTMLInputElement} */ (make("input", { value: link.href }));
    button.after(field);
    field.select();
    if (!document.execCommand("copy")) return;
    field.remove();
  }
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), 2000);
}

/** Downloads the canvas as a PNG, with the bots' names above it, and the verdict and any arena name below it. */
export function savePicture() {
  const { width, height } = canvas("arena");
  const line = Math.round(Math.max(width / 16, 28));
  const { signature } = element(".viewer").dataset;
  const picture = /** @type {HTMLCanvasElement} */ (make("canvas", { width, height: height + (signature ? 3 : 2) * line }));
  const pen = /** @type {import("./paint.js").Pen} */ (picture.getContext("2d"));
  const write = (/** @type {string} */ text, /** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ room, /** @type {string} */ colour) => {
    Object.assign(pen, { fillStyle: colour, font: `700 ${line / 2}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    pen.fillText(text, x, y, room - line / 2);
  };
  pen.fillStyle = INK.back;
  pen.fillRect(0, 0, picture.width, picture.height);
  pen.drawImage(canvas("arena"), 0, line);
  for (const side of SIDES) write(element(`#corner-${"ab"[side]} h2`).textContent?.trim() ?? "", (width * (1 + 2 * side)) / 4, line / 2, width / 2, COLOURS[side]);
  write(element("#verdict").textContent ?? "", width / 2, height + 1.5 * line, width, INK.text);
  if (signature) write(signature, width / 2, height + 2.5 * line, width, INK.dim);
  make("a", { href: picture.toDataURL(), download: `${element(".viewer").dataset.name}.png` }).click();
}
