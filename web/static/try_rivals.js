// The opponents of the next try: the one that the list shows, and any that were added beside it.
import { byId, make, redraw, say } from "./dom.js";
import { change, state } from "./try_state.js";

const MOST_OPPONENTS = Number(byId("bench").dataset.mostOpponents);
const list = /** @type {HTMLSelectElement} */ (byId("rival"));
const DEFAULT_LABEL = list.options[0].text;

/** @param {string} id */
function labelOf(id) {
  return [...list.options].find((option) => option.value === id)?.text;
}

/** A bot that has left the ladder is no longer in the list, and is left out. */
function choice() {
  const [listed, ...added] = (state.texts.rivals ?? "").split(",");
  return { listed: labelOf(listed) ? listed : "", added: added.filter(labelOf) };
}

/** @param {string} listed @param {string[]} added */
function choose(listed, added) {
  change(() => (state.texts.rivals = [listed, ...new Set(added)].join()));
}

/** Their ids. An empty list means the default opponents. */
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
  // A link from a bot's page has chosen already, or the player has, before this script arrived.
  if (list.value && list.value !== choice().listed) choose(list.value, []);
  list.addEventListener("change", () => choose(list.value, choice().added));
}
