// The web viewer plays back a recorded match on a canvas, and has an inspector for stepping through its ticks.
// The modules in this folder are bundled into one script, which reads the match from `window.fight`.
// This entry point connects the buttons, the keyboard and the URL's hash to the Player.
import { element, input } from "./dom.js";
import { Fight, clamp } from "./fight.js";
import { copyLink, hasLink, savePicture } from "./panels.js";
import { Player, calm } from "./player.js";
import { obeyProjector } from "./remote.js";

/** @typedef {Record<string, () => void>} Commands */

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  // An iPhone has no full-screen mode, so there the viewer just covers the page.
  else if (document.fullscreenEnabled) element(".viewer").requestFullscreen();
  else element(".viewer").classList.toggle("covering");
}

/** @param {number} change */
function changeSpeed(change) {
  const speed = /** @type {HTMLSelectElement} */ (element("#speed"));
  speed.selectedIndex = clamp(speed.selectedIndex + change, 0, speed.length - 1);
  speed.dispatchEvent(new Event("change"));
}

/**
 * Returns the command for each button, keyed by the button's element id.
 * @param {Player} player @returns {Commands}
 */
function buttonsFor(player) {
  const { film, length } = player.fight;
  const here = () => Math.min(player.position, length);
  const begin = () => {
    player.begun = true;
    player.play();
  };
  return {
    play: () => player.toggle(),
    arena: () => player.toggle(),
    opening: begin,
    again: begin,
    back: () => player.stopAt(Math.ceil(here()) - 1),
    step: () => player.stopAt(Math.floor(here()) + 1),
    previous: () => player.stopAt(film.events.filter((end) => end < here()).pop() ?? 0),
    next: () => player.stopAt(film.events.find((end) => end > here()) ?? length),
    end: () => player.stopAt(length),
    inspect: () => player.inspect(!player.inspecting),
    widen: () => input("follow").click(),
    full: toggleFullScreen,
    copy: () => copyLink(element("#copy"), ""),
    "copy-here": () => copyLink(element("#copy-here"), player.hash()),
    "copy-tick": () => copyLink(element("#copy-tick"), player.hash()),
    picture: savePicture,
  };
}

/** @param {Player} player @param {Commands} buttons @returns {Commands} */
function keysFor(player, buttons) {
  return {
    " ": buttons.play,
    arrowleft: buttons.back,
    arrowright: buttons.step,
    p: buttons.previous,
    n: buttons.next,
    home: () => player.stopAt(0),
    end: buttons.end,
    "-": () => changeSpeed(-1),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    i: buttons.inspect,
    f: buttons.full,
    g: () => {
      player.inspect(true);
      input("goto").select();
    },
    s: () => input("skip").click(),
    c: () => input("follow").click(),
    r: () => input("rings").click(),
  };
}

/**
 * Handles keyboard shortcuts. Space presses a control that was focused with Tab, and otherwise plays or pauses.
 * @param {Commands} keys
 */
function listenToKeys(keys) {
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false));
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const command = keys[event.key.toLowerCase()];
    tabbed ||= event.key === "Tab";
    const taken = target.matches("[type=number]") || (event.key === " " && tabbed && target.matches("button, select, [type=checkbox]"));
    if (!command || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.key === " ") target.blur(); // otherwise Firefox presses the focused control on keyup
    command();
  });
}

/** @param {Player} player */
function listenToFields(player) {
  input("seek").max = String(player.fight.length);
  input("seek").addEventListener("input", () => player.seek(input("seek").valueAsNumber));
  input("seek").addEventListener("change", () => player.stopAt(player.position));
  input("goto").addEventListener("input", () => input("goto").value && player.stopAt(Math.round(input("goto").valueAsNumber) + 1));
  input("goto").addEventListener("keydown", (event) => ["Enter", "Escape"].includes(event.key) && input("goto").blur());
  input("goto").addEventListener("blur", () => player.render(true));
  element(".switches").addEventListener("change", () => player.render());
}

/** @param {Player} player */
function followUrl(player) {
  const tick = /^#t=(\d+)$/.exec(location.hash)?.[1];
  if (tick) {
    player.position = Math.min(Number(tick) + 1, player.fight.length);
    player.inspect(true);
  }
  return Boolean(tick);
}

/** Makes the viewer fill the height of the window that is left below the site's menu. */
function fitToWindow() {
  const top = element(".viewer").parentElement?.getBoundingClientRect().top ?? 0;
  element(".viewer").style.setProperty("--above", `${Math.ceil(top + scrollY)}px`);
}

/** @param {Player} player */
function start(player) {
  const buttons = buttonsFor(player);
  for (const [id, command] of Object.entries(buttons)) element(`#${id}`)?.addEventListener("click", command);
  listenToKeys(keysFor(player, buttons));
  for (const id of ["copy", "copy-here", "copy-tick"]) element(`#${id}`).hidden = !hasLink();
  listenToFields(player);
  addEventListener("hashchange", () => followUrl(player));
  new ResizeObserver(() => player.render(true)).observe(element(".stage"));
  input("follow").checked = !calm.matches;
  obeyProjector(player);
  player.begun = location.hash === "#now";
  if (!followUrl(player) && !calm.matches) player.play();
}

const packed = Reflect.get(window, "fight");
fitToWindow();
addEventListener("resize", fitToWindow);
if (packed?.film) start(new Player(new Fight(packed)));
else element(".viewer").classList.add("broken");
