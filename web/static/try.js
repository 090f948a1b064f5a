// The page for trying a bot. This file handles the player's actions. The page is drawn from the state in try_state.js.
import { byId, field, say, setValue } from "./dom.js";
import { deviceTerms, drawDevice, openFolder, openReplay, rulesName, startDevice } from "./try_device.js";
import { drawEntering, startEntering } from "./try_enter.js";
import { download, manifest, readText } from "./try_files.js";
import { ask, dropFromDevice, onDevice, send } from "./try_host.js";
import { drawHistory, drawOutcome } from "./try_outcome.js";
import { drawRivals, rivals, startRivals } from "./try_rivals.js";
import { takeProgress } from "./try_scores.js";
import { addAttempt, change, changeAttempt, drawFromState, forgetAll, isOpen, shownAttempt, state, view } from "./try_state.js";

/** @typedef {import("./try_state.js").Attempt} Attempt */

const MOST_KIB = Number(byId("bench").dataset.mostKib);
const OPEN_IDEA = "Choose a strategy yourself, and play to win by knockout.";
const DOUBLE_TAP_MS = 500;
const TEXT_FIELDS = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-text]"))];

/** A file can be opened while a try is being sent, so more than one action may be running. */
let runningActions = 0;
/** The ids of the tries that this tab is polling. */
const followed = new Set();

function draw() {
  const attempt = shownAttempt();
  for (const input of TEXT_FIELDS) setValue(input, state.texts[String(input.dataset.text)] ?? "");
  byId("idea-in-prompt").textContent = state.texts.idea?.trim() || OPEN_IDEA;
  if (attempt?.code) field("answer").placeholder = `Paste the next answer here. Or leave this empty, to play try ${attempt.number} ${attempt.draft ? "with your edits" : "again"}.`;
  field("fight").disabled = field("fight-code").disabled = runningActions > 0;
  if (onDevice) drawDevice();
  drawRivals();
  drawOutcome(attempt);
  drawHistory(attempt, revisit);
  if (attempt && byId("enter-pasted")) drawEntering(attempt);
  for (const open of state.attempts.filter(isOpen)) follow(open.id);
}

/** @param {Attempt} attempt @param {any} job null if the host no longer has it, and undefined if the host does not answer */
function takeAnswer(attempt, job) {
  if (job) takeProgress(attempt, job);
  else if (job === null) {
    attempt.notice = `${onDevice ? "This browser" : "The arena"} no longer keeps the fights of this try. Press Fight to play them again.`;
    attempt.state = isOpen(attempt) ? "failed" : attempt.state;
    attempt.expired = true;
  } else attempt.notice = `The arena does not answer.${isOpen(attempt) ? " This page goes on asking." : " Choose this try again to ask once more."}`;
}

/** Polls a try's progress until it has ended. Polls are most frequent at the start, so that the first fight appears quickly. @param {string} id */
async function follow(id) {
  if (followed.has(id)) return;
  followed.add(id);
  const now = () => state.attempts.find((attempt) => attempt.id === id);
  for (let pause = 60; ; pause = Math.min(pause * 1.15, onDevice ? 200 : 2000)) {
    const [job, hadFights] = [await ask(id), now()?.games.length];
    changeAttempt(id, (attempt) => takeAnswer(attempt, job));
    const attempt = now();
    // Scroll again when the first fight arrives. Before that, the page is too short on a phone for the outcome to reach the top.
    if (attempt && attempt === shownAttempt() && !hadFights && attempt.games.length > 0) byId("outcome").scrollIntoView({ block: "start" });
    if (!attempt || !isOpen(attempt)) break;
    await new Promise((wake) => setTimeout(wake, pause));
  }
  followed.delete(id);
}

/** @param {string} id */
function show(id) {
  Object.assign(view, { attempt: id, fight: undefined, showsReplay: false });
}

/** @param {Attempt} attempt */
function revisit({ id }) {
  change(() => show(id));
  follow(id);
  byId("outcome").scrollIntoView({ block: "nearest" });
}

/** @param {string} code @param {boolean} verbatim @param {Attempt} [basis] the try whose code this is, perhaps edited */
async function fight(code, verbatim, basis) {
  if (!code.trim()) throw new Error("First paste the model's answer.");
  if (new Blob([code]).size > MOST_KIB * 1024) throw new Error(`That is over the limit of ${MOST_KIB} KiB. Paste only the code.`);
  const { name = "", llm = "", idea = "", "entry-code": entry_code } = state.texts;
  const [against, rules] = [rivals(), onDevice ? rulesName() : undefined];
  const terms = JSON.stringify([against, rules]);
  if (basis && isOpen(basis) && basis.code === code && basis.terms === terms) return;
  const job = await send({ code: code.replace(/\p{Cs}|\0/gu, "\ufffd"), verbatim, against, name, llm, entry_code, ...(onDevice && deviceTerms(basis?.id)) });
  const attempt = /** @type {Attempt} */ ({ id: job.id, idea: basis?.idea ?? idea.trim(), code: job.code, files: job.files, rules, terms });
  takeProgress(attempt, job);
  change(() => {
    // Clear the answer or draft that was sent, since the new try now holds it. Keep it if the player has edited it since.
    if (state.texts.answer === code) Object.assign(state, { opened: undefined, texts: { ...state.texts, answer: "" } });
    for (const other of state.attempts) if (other.id === basis?.id && other.draft === code) delete other.draft;
    const dropped = addAttempt(attempt);
    const numbers = dropped.filter((other) => other.code).map((other) => other.number);
    say("dropped", numbers.length ? `To make room, this browser no longer keeps try ${numbers.join(" or ")}.` : "");
    dropFromDevice(dropped.map((other) => other.id));
    show(attempt.id);
  });
  follow(attempt.id);
  byId("outcome").scrollIntoView({ block: "start" });
}

function fightShownCode() {
  const attempt = shownAttempt();
  return fight(attempt?.draft ?? attempt?.code ?? "", true, attempt);
}

function fightAnswer() {
  const { answer } = state.texts;
  return answer ? fight(answer, answer === state.opened) : fightShownCode();
}

/** Runs an action with the Fight buttons disabled, and shows the error message if it fails. @param {() => Promise<void>} action @param {string} [place] the id of the element for that message */
async function perform(action, place = "refusal") {
  say(place, "");
  change(() => runningActions++);
  await action().catch((problem) => say(place, problem.message));
  change(() => runningActions--);
}

/** Calls `action` when the button is clicked, but ignores the second click of a double tap. @param {string} id @param {() => void} action */
function onPress(id, action) {
  let pressedAt = -Infinity;
  byId(id).addEventListener("click", ({ timeStamp, detail }) => {
    const isRepeat = detail > 1 || (timeStamp - pressedAt < DOUBLE_TAP_MS && !state.texts.answer && !shownAttempt()?.draft);
    pressedAt = timeStamp;
    if (!isRepeat) action();
  });
}

/** @param {File[]} files @param {boolean} [asReplay] */
async function take(files, asReplay) {
  if (files.length === 0) return;
  if (onDevice && files.length === 1 && (asReplay || /\.(json|gz)$/i.test(files[0].name))) return openReplay(files[0]);
  if (!onDevice && files.length > 1) throw new Error("A try on this arena is one file.");
  const file = files.length > 1 || files[0].webkitRelativePath ? await openFolder(files) : files[0];
  if (file.size > 2 * MOST_KIB * 1024) throw new Error(`${file.name} is over the limit of ${MOST_KIB} KiB.`);
  // Convert line endings to \n, as the textarea does, so that the answer still equals `opened` when it is read back.
  const answer = (await readText(file)).replace(/\r\n?/g, "\n");
  change(() => Object.assign(state, { opened: /\.py$/i.test(file.name) ? answer : undefined, texts: { ...state.texts, answer } }));
}

function saveManifest() {
  const [name, llm] = [state.texts.name?.trim(), state.texts.llm?.trim()];
  byId("incomplete").hidden = Boolean(name && llm);
  if (name && llm) return download("bot.yaml", manifest({ name, llm, prompt: shownAttempt()?.idea ?? "", arenas: byId("bench").dataset.arena ?? "" }));
  change(() => (view.target = ""));
  field(name ? "llm" : "name").focus();
}

async function forget() {
  if (!confirm("Forget all your tries and their code? That cannot be undone.")) return;
  const ids = [...state.attempts, state.folder, state.replay].flatMap((kept) => kept?.id ?? []);
  change(forgetAll);
  await dropFromDevice(ids);
  location.reload();
}

/** @param {HTMLInputElement} input */
function keepText(input) {
  const { value } = input;
  change(() => (state.texts[String(input.dataset.text)] = value));
}

function listen() {
  for (const input of TEXT_FIELDS) input.addEventListener("input", () => keepText(input));
  onPress("fight", () => perform(fightAnswer));
  onPress("fight-code", () => perform(fightShownCode, "code-refusal"));
  byId("code").addEventListener("input", () => {
    const { value } = field("code");
    changeAttempt(String(shownAttempt()?.id), (attempt) => (attempt.draft = value === attempt.code ? undefined : value));
  });
  byId("versus").addEventListener("change", () => changeAttempt(String(shownAttempt()?.id), (attempt) => (attempt.versus = Number(field("versus").value))));
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    perform(() => take(files));
  });
  for (const chooser of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[type=file]"))) {
    const open = () => perform(() => take([...(chooser.files ?? [])], chooser.id === "replay")).then(() => (chooser.value = ""));
    chooser.addEventListener("change", open);
    if (chooser.files?.length) open();
  }
  byId("save-code").addEventListener("click", () => download("bot.py", shownAttempt()?.code ?? ""));
  byId("save-manifest").addEventListener("click", saveManifest);
  byId("forget").addEventListener("click", forget);
}

// Keep any text that is already in the fields. On a slow connection, the player may have typed before this script arrived.
for (const input of TEXT_FIELDS.filter(({ value }) => value)) keepText(input);
startRivals();
if (onDevice) startDevice();
if (byId("enter-pasted")) startEntering();
drawFromState(draw);
listen();
if (shownAttempt()) follow(String(shownAttempt()?.id));
field("copy-prompt").disabled = false;
byId("unready").remove();
