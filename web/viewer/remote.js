// On a projector, the viewer runs in a frame inside the bracket page, which handles the presenter's remote.
// This module reports key presses and playback events to that page, and obeys its "advance" message.
import { element, input } from "./dom.js";

/** The keys that a presenter's remote sends. */
const REMOTE_KEYS = [" ", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "f", "F", "+", "=", "-"];

/** @param {object} message */
function tell(message) {
  parent.postMessage(message, "*");
}

/**
 * Enters projector mode if the viewer is in a frame and its URL has a hash such as #projected=2.
 * The number is the playback speed.
 * @param {import("./player.js").Player} player
 */
export function obeyProjector(player) {
  const speed = /^#projected=([\d.]+)$/.exec(location.hash)?.[1];
  if (!speed || parent === window) return;
  input("speed").value = speed;
  element(".viewer").classList.add("projected");
  const forward = (/** @type {KeyboardEvent} */ event) => {
    if (!REMOTE_KEYS.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    /** @type {HTMLElement} */ (event.target).blur();
    if (!event.repeat) tell({ key: event.key });
  };
  addEventListener("keydown", forward, { capture: true });
  input("speed").addEventListener("change", () => tell({ speed: input("speed").value }));
  addEventListener("message", (event) => {
    if (event.source !== parent) return;
    if (event.data.speed) input("speed").value = event.data.speed;
    if (event.data !== "advance") return;
    if (player.playing) player.stopAt(player.fight.length);
    else player.toggle();
  });
  player.told = () => tell({ ended: true });
  tell({ ready: true });
}
