// Playback, and the controls that steer it.
import { drawArena } from "./arena.js";
import { CHART_MARGIN, drawChart } from "./chart.js";
import { Fight, clamp } from "./fight.js";
import { element, showPanels } from "./panels.js";

const fight = new Fight(Reflect.get(window, "fight"));
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(`#${id}`));
const canvas = (/** @type {string} */ id) => /** @type {HTMLCanvasElement} */ (element(`#${id}`));
const speed = /** @type {HTMLSelectElement} */ (element("#speed"));
const playback = { position: 0, playing: false, frame: 0, shown: NaN };

function currentLull() {
  return playback.playing && input("skip").checked ? fight.lullAt(playback.position) : undefined;
}

function render() {
  const { position, playing } = playback;
  const lull = currentLull();
  drawArena(canvas("arena"), fight, position, { rings: input("rings").checked, follow: input("follow").checked, hurried: Boolean(lull) });
  const moment = Math.floor(position) + Math.ceil(position);
  if (moment !== playback.shown) showPanels(fight, position);
  playback.shown = moment;
  input("seek").value = String(Math.ceil(position));
  input("seek").ariaValueText = element("#tick").textContent;
  element("#cursor").style.left = `calc(${CHART_MARGIN - 1}px + (100% - ${2 * CHART_MARGIN}px) * ${position / Math.max(fight.length, 1)})`;
  element("#play").classList.toggle("playing", playing);
  element("#play").ariaLabel = playing ? "Pause" : "Play";
  element("#hurry").hidden = !lull;
  element("#hurry").textContent = lull ? `▸▸ ${Math.round(lull.speed)}× no hits` : "";
}

/** Pauses there. @param {number} position */
function seek(position) {
  cancelAnimationFrame(playback.frame);
  playback.playing = false;
  playback.position = clamp(position, 0, fight.length);
  render();
}

/** Also puts the tick in the address, so that it can be shared. @param {number} position */
function stopAt(position) {
  seek(position);
  try {
    history.replaceState(null, "", playback.position ? `#t=${playback.position - 1}` : "#");
  } catch {
    // Browsers limit how often, and refuse it in a sandboxed frame.
  }
}

/** @param {number} before the time of the frame before, in ms */
function animate(before) {
  playback.frame = requestAnimationFrame((now) => {
    const beats = (clamp(now - before, 0, 100) / 1000) * fight.packed.ticksASecond * Number(speed.value);
    const lull = currentLull();
    const hurried = lull ? Math.min(playback.position + beats * lull.speed, lull.last + 1) : 0;
    playback.position = Math.max(playback.position + beats, hurried);
    if (playback.position >= fight.length) {
      seek(fight.length);
      return;
    }
    render();
    animate(now);
  });
}

function togglePlay() {
  if (playback.playing) {
    stopAt(Math.ceil(playback.position));
    return;
  }
  playback.position = playback.position < fight.length ? playback.position : 0;
  playback.playing = true;
  render();
  animate(performance.now());
}

/** @param {number} change */
function changeSpeed(change) {
  speed.selectedIndex = clamp(speed.selectedIndex + change, 0, speed.length - 1);
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  play: togglePlay,
  back: () => stopAt(Math.ceil(playback.position) - 1),
  step: () => stopAt(Math.floor(playback.position) + 1),
  previous: () => stopAt(fight.events.filter((end) => end < playback.position).pop() ?? 0),
  next: () => stopAt(fight.events.find((end) => end > playback.position) ?? fight.length),
};

/** @type {Record<string, () => void>} */
const KEYS = {
  " ": togglePlay,
  arrowleft: BUTTONS.back,
  arrowright: BUTTONS.step,
  p: BUTTONS.previous,
  n: BUTTONS.next,
  home: () => stopAt(0),
  end: () => stopAt(fight.length),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  s: () => input("skip").click(),
  f: () => input("follow").click(),
  r: () => input("rings").click(),
};

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const command = KEYS[event.key.toLowerCase()];
  const pressesControl = event.key === " " && /** @type {Element} */ (event.target).matches("button, select, [type=checkbox]");
  if (!command || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  command();
}

function followAddress() {
  const tick = /^#t=(\d+)$/.exec(location.hash)?.[1];
  if (tick) seek(Number(tick) + 1);
  return Boolean(tick);
}

input("seek").max = String(fight.length);
input("seek").addEventListener("input", () => seek(input("seek").valueAsNumber));
input("seek").addEventListener("change", () => stopAt(playback.position));
for (const [id, act] of Object.entries(BUTTONS)) element(`#${id}`).addEventListener("click", act);
element("#arena").addEventListener("click", togglePlay);
element(".switches").addEventListener("change", render);
addEventListener("keydown", pressKey);
addEventListener("hashchange", followAddress);
new ResizeObserver(() => {
  drawChart(canvas("chart"), fight);
  render();
}).observe(element(".viewer"));
if (!followAddress() && !matchMedia("(prefers-reduced-motion)").matches) togglePlay();
