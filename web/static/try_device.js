// What only a try on this device has: a choice of rules, more kinds of opponent, and a folder of files.
import { byId, field, make } from "./dom.js";
import { kept, save } from "./try_history.js";
import { device } from "./try_host.js";

/** @type {Record<string, Uint8Array>} beside bot.py, from the folder that was opened */
let companions = {};

function chosenRules() {
  return /** @type {HTMLSelectElement} */ (byId("rules")).selectedOptions[0];
}

function showRules() {
  const { before, after } = chosenRules().dataset;
  byId("before-idea").textContent = before ?? "";
  byId("after-idea").textContent = after ?? "";
}

/** @param {Record<string, Uint8Array>} files */
function setCompanions(files) {
  companions = Object.fromEntries(Object.entries(files).filter(([path]) => path !== "bot.py"));
  const paths = Object.keys(companions);
  const named = paths.length > 4 ? `${paths.slice(0, 3).join(", ")} and ${paths.length - 3} more files` : paths.join(", ");
  const chip = make("button", { type: "button", title: "Leave them out", onclick: () => setCompanions({}) }, "With ", make("bdi", {}, named), " ×");
  byId("companions").replaceChildren(...(paths.length ? [chip] : []));
}

/** Gives its bot.py. Its other files go with each answer, until they are taken away. @param {File[]} files */
export async function openFolder(files) {
  const folder = await (await device()).readFolder(files);
  setCompanions(folder.files);
  for (const id of /** @type {const} */ (["name", "llm"])) if (folder[id]) kept.texts[id] = field(id).value = folder[id];
  return new File([/** @type {BlobPart} */ (folder.files["bot.py"])], "bot.py");
}

/** @param {string | undefined} basis the id of the try whose files it takes */
export function deviceTerms(basis) {
  return {
    rules: JSON.parse(chosenRules().dataset.numbers ?? "{}"),
    labels: Object.fromEntries(kept.attempts.map(({ id, number }) => [id, `try ${number}`])),
    friend: field("friend").value,
    ...(basis ? { basis } : { files: companions }),
  };
}

export function rulesName() {
  return chosenRules().value;
}

/** Offers the tries that have played as opponents. */
export function listEarlierTries() {
  const [group, chosen] = [byId("earlier-rivals"), field("rival").value];
  const fit = kept.attempts.filter((attempt) => attempt.games.length > 0 && !attempt.expired).reverse();
  if (fit.map(({ id }) => id).join() === Array.from(group.querySelectorAll("option"), ({ value }) => value).join()) return;
  group.replaceChildren(...fit.map(({ id, number }) => make("option", { value: id }, `Try ${number}`)));
  group.hidden = fit.length === 0;
  field("rival").value = chosen;
}

export function startDevice() {
  const rules = /** @type {HTMLSelectElement} */ (byId("rules"));
  rules.selectedIndex = Math.max([...rules.options].findIndex(({ value }) => value === kept.texts.rules), 0);
  rules.addEventListener("change", () => {
    kept.texts.rules = rules.value;
    save();
    showRules();
  });
  showRules();
  listEarlierTries();
}
