// The page /try: sends an answer, and follows its job.
import { address, byId, field, make, say } from "./dom.js";
import { download, manifest, readText } from "./try_files.js";
import { catchUp, forget, hasErrors, isOpen, kept, remember, save, tally, update } from "./try_history.js";
import { showOutcome } from "./try_outcome.js";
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
  const hadGames = attempt.games.length > 0;
  if (job) update(attempt, job);
  else if (response?.status === 404) {
    attempt.notice = "The arena no longer keeps the fights of this try. Press Fight to play them again.";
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
  for (let pause = 60; await refresh(attempt); pause = Math.min(pause * 1.15, 2000)) await new Promise((wake) => setTimeout(wake, pause));
}

/** @param {Attempt} attempt */
function revisit(attempt) {
  current = attempt;
  if (!isOpen(attempt)) refresh(attempt);
  else render();
  byId("outcome").scrollIntoView({ block: "nearest" });
}

/** @param {string} code @param {boolean} verbatim */
async function send(code, verbatim) {
  if (!code.trim()) throw new Error("First paste the model's answer.");
  if (new Blob([code]).size > MOST_KIB * 1024) throw new Error(`That is over the limit of ${MOST_KIB} KiB. Paste only the code.`);
  const body = JSON.stringify({ code: code.replace(/\p{Cs}|\0/gu, "\ufffd"), verbatim, against: rivals(), name: field("name").value, llm: field("llm").value });
  const response = await fetch(address("try"), { method: "POST", body }).catch(() => undefined);
  const job = await response?.json().catch(() => undefined);
  if (!response?.ok || !job) throw new Error(job?.error ?? "The arena does not answer. Try again in a moment.");
  return job;
}

/** @param {string} code @param {boolean} verbatim @param {string} idea that the code was written from */
async function fight(code, verbatim, idea) {
  const job = await send(code, verbatim);
  current = /** @type {Attempt} */ ({ id: job.id, idea, code: job.code });
  update(current, job);
  const dropped = remember(current).map((attempt) => attempt.number);
  say("dropped", dropped.length ? `To make room, this browser no longer keeps try ${dropped.join(" or ")}.` : "");
  render();
  byId("outcome").scrollIntoView({ block: "start" });
  follow(current);
}

async function fightAnswer() {
  const answer = field("answer").value;
  if (!answer && current?.code) await fight(current.code, true, current.idea);
  else await fight(answer, answer === opened, field("idea").value.trim());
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

/** @param {File | undefined} file */
async function take(file) {
  if (!file) return;
  if (file.size > 2 * MOST_KIB * 1024) throw new Error(`${file.name} is over the limit of ${MOST_KIB} KiB.`);
  field("answer").value = await readText(file);
  opened = /\.py$/i.test(file.name) ? field("answer").value : "";
  field("file").value = "";
}

function saveManifest() {
  const [name, llm] = ["name", "llm"].map((id) => field(id).value.trim());
  byId("incomplete").hidden = Boolean(name && llm);
  const arenas = byId("bench").dataset.arena ?? "";
  if (name && llm) download("bot.yaml", manifest({ name, llm, prompt: current?.idea ?? "", arenas }));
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
  refusable(fightAnswer);
});
byId("fight-code").addEventListener("click", () => refusable(() => fight(field("code").value, true, current?.idea ?? ""), "code-refusal"));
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
  const file = event.dataTransfer?.files[0];
  if (file) event.preventDefault();
  refusable(() => take(file));
});
byId("file").addEventListener("change", () => refusable(() => take(field("file").files?.[0])));
byId("save-code").addEventListener("click", () => download("bot.py", current?.code ?? ""));
byId("save-manifest").addEventListener("click", saveManifest);
byId("forget").addEventListener("click", () => {
  if (!confirm("Forget all your tries and their code? That cannot be undone.")) return;
  forget();
  location.reload();
});

showIdea();
startRivals();
current = kept.attempts[kept.attempts.length - 1];
for (const attempt of kept.attempts) if (attempt === current || isOpen(attempt)) follow(attempt);
