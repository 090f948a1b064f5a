// Chooses the opponents of the next try: the one selected in the drop-down list, and any others that the player has added.
import { byId, make, redraw, say } from "./dom.js";
import { change, state } from "./try_state.js";

const MOST_OPPONENTS = Number(byId("bench").dataset.mostOpponents);
const list = /** @type {HTMLSelectElement} */ (byId("rival"));
const DEFAULT_LABEL = list.options[0].text;

/** @param {string} id */
function labelOf(id) {
  return [...list.options].find((option) => option.value === id)?.text;
}

/** Returns the saved choice of opponents, without any that are no longer in the list, such as a bot that has left the ladder. */
function choice() {
  const [listed, ...added] = (state.texts.rivals ?? "").split(",");
  return { listed: labelOf(listed) ? listed : "", added: added.filter(labelOf) };
}

/** @param {string} listed @param {string[]} added */
function choose(listed, added) {
  change(() => (state.texts.rivals = [listed, ...new Set(added)].join()));
}

/** Returns the ids of the chosen opponents. An empty list means the default opponents. */
export function rivals() {
  const { listed, added } = choice();
  return [...new Set([...added, listed])].filter(Boolean);
}

function addListed() {
  const { listed, added } = choice();
  const isFull = added.length + 1 >= MOST_OPPONENTS;
  say("refusal", isFull ? `A try takes at most ${MOST_OPPONENTS} opponents.` : "");
  if (isFull) return;
  choose("", [...added, listed]);
  list.focus();
}

/** @param {ReturnType<choice>} chosen */
function chips({ listed, added }) {
  const chip = (/** @type {string} */ id) => {
    const onclick = () => choose(listed, added.filter((other) => other !== id));
    return make("button", { type: "button", title: "Remove", onclick }, make("bdi", {}, labelOf(id) ?? ""), " ×");
  };
  const more = make("button", { type: "button", id: "add-rival", onclick: addListed }, "Add another rival");
  return [...added.map(chip), ...(listed && !added.includes(listed) ? [more] : [])];
}

export function drawRivals() {
  const chosen = choice();
  if (list.value !== chosen.listed) list.value = chosen.listed;
  const label = chosen.added.length ? "Only those below" : DEFAULT_LABEL;
  if (list.options[0].text !== label) list.options[0].text = label;
  redraw("rivals", chosen, chips);
  byId("friends")?.toggleAttribute("hidden", !rivals().includes("friend"));
}

export function startRivals() {
  // Keep an opponent that was selected before this script loaded, either by the player or by a link from a bot's page.
  if (list.value && list.value !== choice().listed) choose(list.value, []);
  list.addEventListener("change", () => choose(list.value, choice().added));
}
