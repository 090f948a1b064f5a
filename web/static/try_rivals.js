// Whom a try plays: the one in the list, and any that were added beside it.
import { byId, field, make, say } from "./dom.js";
import { kept, save } from "./try_history.js";

const MOST_OPPONENTS = Number(byId("bench").dataset.mostOpponents);
const list = /** @type {HTMLSelectElement} */ (byId("rival"));
const EXAMPLES = list.options[0].text;

/** @type {Set<string>} */
const added = new Set();

/** Their ids. With none, it plays the examples. */
export function rivals() {
  return [...new Set([...added, list.value])].filter(Boolean);
}

/** @param {string} id */
function labelOf(id) {
  return [...list.options].find((option) => option.value === id)?.text;
}

function show() {
  const chips = [...added].map((id) => {
    const onclick = () => added.delete(id) && show();
    return make("button", { type: "button", title: "Remove", onclick }, make("bdi", {}, labelOf(id) ?? ""), " ×");
  });
  const more = make("button", { type: "button", id: "add-rival", onclick: add }, "Add another rival");
  byId("rivals").replaceChildren(...chips, ...(list.value && !added.has(list.value) ? [more] : []));
  list.options[0].text = added.size ? "Only those below" : EXAMPLES;
  byId("friends")?.toggleAttribute("hidden", !rivals().includes("friend"));
  kept.texts.rivals = [list.value, ...added].join();
  save();
}

function add() {
  const full = added.size + 1 >= MOST_OPPONENTS;
  say("refusal", full ? `A try takes at most ${MOST_OPPONENTS} opponents.` : "");
  if (full) return;
  added.add(list.value);
  list.value = "";
  show();
  list.focus();
}

/** A link from a bot's page has chosen already. One that has left the ladder is dropped. */
export function startRivals() {
  const [listed, ...others] = (list.value || kept.texts.rivals || "").split(",");
  field("rival").value = labelOf(listed) ? listed : "";
  for (const id of others.filter(labelOf)) added.add(id);
  list.addEventListener("change", show);
  show();
}
