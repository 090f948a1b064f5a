// The features that exist only when tries are played in the browser: a choice of rules, more kinds of opponent, a folder of files, and replay files.
import { byId, field, make, redraw } from "./dom.js";
import { device, dropFromDevice } from "./try_host.js";
import { change, state, view } from "./try_state.js";

function chosenRules() {
  const { options } = /** @type {HTMLSelectElement} */ (byId("rules"));
  return [...options].find(({ value }) => value === state.texts.rules) ?? options[0];
}

export function rulesName() {
  return chosenRules().value;
}

/** Replaces the opened folder or replay, and deletes the stored files of the previous one. Call this inside `change`. @template {"folder" | "replay"} K @param {K} kind @param {(typeof state)[K]} kept */
function replaceKept(kind, kept) {
  const former = state[kind];
  if (former) dropFromDevice([former.id]);
  state[kind] = kept;
}

/** Returns the folder's bot.py. The folder's other files are stored, and added to each new try until the player removes them. @param {File[]} files */
export async function openFolder(files) {
  const own = await device();
  const folder = await own.readFolder(files);
  const paths = Object.keys(folder.files).filter((path) => path !== "bot.py");
  const id = paths.length > 0 ? await own.keepFiles(folder.files) : "";
  change(() => {
    replaceKept("folder", id ? { id, paths } : undefined);
    for (const key of /** @type {const} */ (["name", "llm"])) if (folder[key]) state.texts[key] = folder[key];
  });
  return new File([/** @type {BlobPart} */ (folder.files["bot.py"])], "bot.py");
}

/** @param {File} file */
export async function openReplay(file) {
  if (/^\s*<!doctype html/i.test(await file.slice(0, 40).text()))
    throw new Error(`${file.name} is a saved page, which plays by itself: open it in a browser. Replay files end in .json.gz.`);
  const own = await device();
  await own.open(file).catch((problem) => {
    throw new Error(`${file.name} is not a replay that can be shown: ${problem instanceof SyntaxError ? "it is not valid JSON" : problem.message}.`);
  });
  const id = await own.keepReplay(file);
  change(() => {
    replaceKept("replay", { id, name: file.name });
    view.showsReplay = true;
  });
  byId("outcome").scrollIntoView({ block: "nearest" });
}

/** @param {string | undefined} basis the id of the try whose files the new try takes */
export function deviceTerms(basis) {
  return {
    rules: JSON.parse(chosenRules().dataset.numbers ?? "{}"),
    labels: Object.fromEntries(state.attempts.map(({ id, number }) => [id, `try ${number}`])),
    friend: state.texts.friend,
    basis: basis ?? state.folder?.id,
  };
}

/** @param {string[]} paths */
function folderChips(paths) {
  const named = paths.length > 4 ? `${paths.slice(0, 3).join(", ")} and ${paths.length - 3} more files` : paths.join(", ");
  const onclick = () => change(() => replaceKept("folder", undefined));
  return paths.length ? [make("button", { type: "button", title: "Leave them out", onclick }, "With ", make("bdi", {}, named), " ×")] : [];
}

export function startDevice() {
  const list = /** @type {HTMLSelectElement} */ (byId("rules"));
  const keepChoice = () => change(() => (state.texts.rules = list.value));
  // The player may have chosen before this script loaded.
  if (list.selectedIndex > 0) keepChoice();
  list.addEventListener("change", keepChoice);
}

export function drawDevice() {
  const { value, dataset } = chosenRules();
  field("rules").value = value;
  redraw("before-idea", value, () => [dataset.before ?? ""]);
  redraw("after-idea", value, () => [dataset.after ?? ""]);
  redraw("companions", state.folder?.paths ?? [], folderChips);
  const played = state.attempts.filter((attempt) => attempt.games.length > 0 && !attempt.expired).map(({ id, number }) => ({ id, number }));
  redraw("earlier-rivals", played.reverse(), (tries) => tries.map(({ id, number }) => make("option", { value: id }, `Try ${number}`)));
  byId("earlier-rivals").hidden = played.length === 0;
}
