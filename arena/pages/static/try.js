// The page /try: sends an answer, and follows its job.
import { address, byId, field, make, say } from "./dom.js";
import { download, manifest, readText } from "./try_files.js";
import { hasErrors, isOpen, kept, save, tally, update } from "./try_history.js";
import { showOutcome } from "./try_outcome.js";

/** @typedef {import("./try_history.js").Attempt} Attempt */

const MOST_KIB = Number(byId("bench").dataset.mostKib);
const MOST_OPPONENTS = Number(byId("bench").dataset.mostOpponents);
const OPEN_IDEA = "Choose a strategy yourself, and play to win by knockout.";

/** The ladder bots that were picked, with their labels. @type {Map<string, string>} */
const rivals = new Map();
/** @type {Attempt | undefined} */
let current;

/** @param {Attempt} attempt */
function historyRow(attempt) {
  const { wins, draws, losses, percent } = tally(attempt.games);
  const played = attempt.games.length > 0;
  const rivals = [...new Set(attempt.games.map((game) => game.rival))];
  const against = rivals.length > 2 ? `against ${rivals.length} bots` : played ? `against ${rivals.join(" and ")}` : "";
  const button = make("button", { className: "plain", onclick: () => revisit(attempt) }, `Try ${attempt.number}`);
  const remark = isOpen(attempt) ? "under way" : hasErrors(attempt) ? "has errors" : attempt.state === "failed" ? "did not finish" : against;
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
  if (current?.code) field("answer").placeholder = `Paste the next answer here. Or leave this empty, to play try ${current.number} again.`;
  byId("tries").replaceChildren(...kept.attempts.map(historyRow).reverse());
  byId("earlier").hidden = kept.attempts.length === 0;
}

/** @param {Attempt} attempt @returns {Promise<boolean>} whether to ask again */
async function refresh(attempt) {
  const response = await fetch(address(`api/jobs/${attempt.id}`)).catch(() => undefined);
  const job = response?.ok && (await response.json().catch(() => undefined));
  if (job) update(attempt, job);
  else if (response?.status === 404) {
    attempt.notice = "The arena no longer keeps the fights of this try. Press Fight to play them again.";
    attempt.state = isOpen(attempt) ? "failed" : attempt.state;
    attempt.expired = true;
  } else attempt.notice = "The arena does not answer. This page goes on asking.";
  save();
  render();
  return isOpen(attempt);
}

/** Often at first, when the first fight is near. @param {Attempt} attempt */
async function follow(attempt) {
  for (let pause = 60; await refresh(attempt); pause = Math.min(pause * 1.15, 2000)) await new Promise((wake) => setTimeout(wake, pause));
}

/** @param {Attempt} attempt */
function revisit(attempt) {
  current = attempt;
  if (!isOpen(attempt)) refresh(attempt);
  else render();
  byId("outcome").scrollIntoView({ block: "nearest" });
}

/** @param {string} code */
async function send(code) {
  if (!code.trim()) throw new Error("First paste the model's answer.");
  if (new Blob([code]).size > MOST_KIB * 1024) throw new Error(`That is over the limit of ${MOST_KIB} KiB. Paste only the code.`);
  const body = JSON.stringify({ code: code.replace(/\p{Cs}|\0/gu, "\ufffd"), against: [...rivals.keys()], name: field("name").value, llm: field("llm").value });
  const response = await fetch(address("try"), { method: "POST", body }).catch(() => undefined);
  const job = await response?.json().catch(() => undefined);
  if (!response?.ok || !job) throw new Error(job?.error ?? "The arena does not answer. Try again in a moment.");
  return job;
}

async function fight() {
  const job = await send(field("answer").value);
  const number = Math.max(0, ...kept.attempts.map((attempt) => attempt.number)) + 1;
  current = /** @type {Attempt} */ ({ id: job.id, number, idea: field("idea").value.trim(), code: job.code });
  update(current, job);
  kept.attempts.push(current);
  // So that the next answer is not pasted after this one.
  field("answer").value = "";
  render();
  byId("outcome").scrollIntoView({ block: "start" });
  follow(current);
}

/** @param {() => Promise<void>} action */
async function refusable(action) {
  say("refusal", "");
  field("fight").disabled = true;
  await action().catch((problem) => say("refusal", problem.message));
  field("fight").disabled = false;
}

/** @param {File | undefined} file */
async function take(file) {
  if (!file) return;
  if (file.size > 2 * MOST_KIB * 1024) throw new Error(`${file.name} is over the limit of ${MOST_KIB} KiB.`);
  field("answer").value = await readText(file);
  field("file").value = "";
}

function showRivals() {
  const chips = [...rivals].map(([id, label]) => {
    const onclick = () => rivals.delete(id) && showRivals();
    return make("button", { type: "button", title: "Remove", onclick }, make("bdi", {}, label), " ×");
  });
  byId("rivals").replaceChildren(...chips);
  field("rival").value = [...rivals.keys()].pop() ?? "";
}

function pickRival() {
  const { value, selectedOptions } = /** @type {HTMLSelectElement} */ (byId("rival"));
  const full = Boolean(value) && !rivals.has(value) && rivals.size === MOST_OPPONENTS;
  say("refusal", full ? `A try takes at most ${MOST_OPPONENTS} opponents.` : "");
  if (!value) rivals.clear();
  else if (!full) rivals.set(value, selectedOptions[0].text);
  showRivals();
}

function saveManifest() {
  const [name, llm] = ["name", "llm"].map((id) => field(id).value.trim());
  byId("incomplete").hidden = Boolean(name && llm);
  if (name && llm) download("bot.yaml", manifest({ name, llm, prompt: current?.idea ?? "" }));
  else field(name ? "llm" : "name").focus();
}

function showIdea() {
  byId("idea-in-prompt").textContent = field("idea").value.trim() || OPEN_IDEA;
}

for (const id of ["idea", "name", "llm"]) {
  field(id).value = kept.texts[id] ?? "";
  field(id).addEventListener("input", () => {
    kept.texts[id] = field(id).value;
    save();
    showIdea();
  });
}
byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  field("answer").value ||= current?.code ?? "";
  refusable(fight);
});
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) event.preventDefault();
  refusable(() => take(file));
});
byId("file").addEventListener("change", () => refusable(() => take(field("file").files?.[0])));
byId("rival").addEventListener("change", pickRival);
byId("save-code").addEventListener("click", () => download("bot.py", current?.code ?? ""));
byId("save-manifest").addEventListener("click", saveManifest);
byId("forget").addEventListener("click", () => {
  if (!confirm("Forget all your tries and their code? That cannot be undone.")) return;
  kept.attempts.length = 0;
  save();
  location.reload();
});

showIdea();
pickRival();
current = kept.attempts[kept.attempts.length - 1];
for (const attempt of kept.attempts) if (attempt === current || isOpen(attempt)) follow(attempt);
