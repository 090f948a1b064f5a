// The page for trying a bot: sends an answer, and follows its job.
import { byId, field, make, say } from "./dom.js";
import { deviceTerms, listEarlierTries, openFolder, rulesName, startDevice } from "./try_device.js";
import { showEntering, startEntering } from "./try_enter.js";
import { download, manifest, readText } from "./try_files.js";
import { catchUp, forget, hasErrors, isOpen, kept, remember, save, tally, update } from "./try_history.js";
import { ask, keepOnly, onDevice, send } from "./try_host.js";
import { showOutcome } from "./try_outcome.js";
import { playFile } from "./try_player.js";
import { rivals, startRivals } from "./try_rivals.js";

/** @typedef {import("./try_history.js").Attempt} Attempt */

const MOST_KIB = Number(byId("bench").dataset.mostKib);
const OPEN_IDEA = "Choose a strategy yourself, and play to win by knockout.";

/** @type {Attempt | undefined} */
let current;

/** The text of the .py file that was opened last, which is played exactly as it is. */
let opened = "";

/** @param {Attempt} attempt */
function historyRow(attempt) {
  const { wins, draws, losses, percent } = tally(attempt.games);
  const played = attempt.games.length > 0;
  const met = [...new Set(attempt.games.map((game) => game.rival))];
  const against = met.length > 2 ? `against ${met.length} bots` : played ? `against ${met.join(" and ")}` : "";
  const button = make("button", { className: "plain", onclick: () => revisit(attempt) }, `Try ${attempt.number}`);
  const remark = isOpen(attempt) ? "under way" : hasErrors(attempt) ? "has errors" : attempt.state === "failed" ? "did not finish" : [against, attempt.rules].filter(Boolean).join(", ");
  return make(
    "tr",
    { className: attempt === current ? "current" : "" },
    make("td", {}, button, make("span", { className: "dim" }, remark)),
    make("td", { className: "n" }, played ? `${wins}-${draws}-${losses}` : ""),
    make("td", { className: "n" }, played ? `${percent}%` : ""),
  );
}

function render() {
  if (current) showOutcome(current);
  if (current && byId("enter-pasted")) showEntering(current);
  if (current?.code) field("answer").placeholder = `Paste the next answer here. Or leave this empty, to play try ${current.number} again.`;
  byId("tries").replaceChildren(...kept.attempts.map(historyRow).reverse());
  byId("earlier").hidden = kept.attempts.length === 0;
  if (onDevice) listEarlierTries();
}

/** @param {Attempt} attempt @returns {Promise<boolean>} whether to ask again */
async function refresh(attempt) {
  const job = await ask(attempt.id);
  const hadGames = attempt.games.length > 0;
  if (job) update(attempt, job);
  else if (job === null) {
    attempt.notice = `${onDevice ? "This browser" : "The arena"} no longer keeps the fights of this try. Press Fight to play them again.`;
    attempt.state = isOpen(attempt) ? "failed" : attempt.state;
    attempt.expired = true;
  } else attempt.notice = `The arena does not answer.${isOpen(attempt) ? " This page goes on asking." : " Choose this try again to ask once more."}`;
  save();
  render();
  // Until then the page was too short for a phone to scroll the fight into view.
  if (attempt === current && !hadGames && attempt.games.length > 0)
    byId(hasErrors(attempt) ? "outcome" : "player").scrollIntoView({ block: hasErrors(attempt) ? "start" : "nearest" });
  return isOpen(attempt);
}

/** Often at first, when the first fight is near. @param {Attempt} attempt */
async function follow(attempt) {
  for (let pause = 60; await refresh(attempt); pause = Math.min(pause * 1.15, onDevice ? 200 : 2000)) await new Promise((wake) => setTimeout(wake, pause));
}

/** @param {Attempt} attempt */
function revisit(attempt) {
  current = attempt;
  if (!isOpen(attempt)) refresh(attempt);
  else render();
  byId("outcome").scrollIntoView({ block: "nearest" });
}

/** @param {string} code @param {boolean} verbatim @param {Attempt} [basis] the try that it is another go at */
async function fight(code, verbatim, basis) {
  if (!code.trim()) throw new Error("First paste the model's answer.");
  if (new Blob([code]).size > MOST_KIB * 1024) throw new Error(`That is over the limit of ${MOST_KIB} KiB. Paste only the code.`);
  const request = { code: code.replace(/\p{Cs}|\0/gu, "\ufffd"), verbatim, against: rivals(), name: field("name").value, llm: field("llm").value, entry_code: field("entry-code")?.value };
  const rules = onDevice ? rulesName() : undefined;
  const job = await send({ ...request, ...(onDevice && deviceTerms(basis?.id)) });
  current = /** @type {Attempt} */ ({ id: job.id, idea: basis?.idea ?? field("idea").value.trim(), code: job.code, files: job.files, rules });
  update(current, job);
  const dropped = remember(current).map((attempt) => attempt.number);
  say("dropped", dropped.length ? `To make room, this browser no longer keeps try ${dropped.join(" or ")}.` : "");
  keepOnly(kept.attempts.map((attempt) => attempt.id));
  render();
  byId("outcome").scrollIntoView({ block: "start" });
  follow(current);
}

async function fightAnswer() {
  const answer = field("answer").value;
  if (!answer && current?.code) await fight(current.code, true, current);
  else await fight(answer, answer === opened);
  // So that the next answer is not pasted after this one.
  field("answer").value = "";
}

/** @param {() => Promise<void>} action @param {string} [place] for its refusal */
async function refusable(action, place = "refusal") {
  say(place, "");
  field("fight").disabled = field("fight-code").disabled = true;
  await action().catch((problem) => say(place, problem.message));
  field("fight").disabled = field("fight-code").disabled = false;
}

/** @param {File[]} files */
async function take(files) {
  if (files.length === 0) return;
  if (onDevice && files.length === 1 && /\.(json|gz)$/i.test(files[0].name)) return playFile(files[0]);
  if (!onDevice && files.length > 1) throw new Error("A try on this arena is one file.");
  const file = files.length > 1 || files[0].webkitRelativePath ? await openFolder(files) : files[0];
  if (file.size > 2 * MOST_KIB * 1024) throw new Error(`${file.name} is over the limit of ${MOST_KIB} KiB.`);
  field("answer").value = await readText(file);
  opened = /\.py$/i.test(file.name) ? field("answer").value : "";
}

function saveManifest() {
  const [name, llm] = ["name", "llm"].map((id) => field(id).value.trim());
  byId("incomplete").hidden = Boolean(name && llm);
  const arenas = byId("bench").dataset.arena ?? "";
  if (name && llm) download("bot.yaml", manifest({ name, llm, prompt: current?.idea ?? "", arenas }));
  else {
    byId("naming").hidden = false;
    field(name ? "llm" : "name").focus();
  }
}

function showIdea() {
  byId("idea-in-prompt").textContent = field("idea").value.trim() || OPEN_IDEA;
}

for (const id of ["idea", "name", "llm", "friend", "entry-code"].filter(byId)) {
  field(id).value = kept.texts[id] ?? "";
  field(id).addEventListener("input", () => {
    kept.texts[id] = field(id).value;
    save();
    showIdea();
  });
}
byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  refusable(fightAnswer);
});
byId("fight-code").addEventListener("click", () => refusable(() => fight(field("code").value, true, current), "code-refusal"));
byId("versus").addEventListener("change", () => {
  if (current) current.versus = Number(field("versus").value);
  save();
  render();
});
addEventListener("storage", () => {
  catchUp();
  if (current && kept.attempts.length === 0) location.reload();
  else render();
});
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) event.preventDefault();
  refusable(() => take(files));
});
for (const chooser of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[type=file]")))
  chooser.addEventListener("change", () => refusable(() => take([...(chooser.files ?? [])])).then(() => (chooser.value = "")));
byId("save-code").addEventListener("click", () => download("bot.py", current?.code ?? ""));
byId("save-manifest").addEventListener("click", saveManifest);
byId("forget").addEventListener("click", async () => {
  if (!confirm("Forget all your tries and their code? That cannot be undone.")) return;
  forget();
  await keepOnly([]);
  location.reload();
});

byId("unready")?.remove();
showIdea();
if (onDevice) startDevice();
if (byId("enter-pasted")) startEntering(() => current);
startRivals();
current = kept.attempts[kept.attempts.length - 1];
for (const attempt of kept.attempts) if (attempt === current || isOpen(attempt)) follow(attempt);
