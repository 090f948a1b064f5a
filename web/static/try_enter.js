// Enters a try on the ladder, as a new bot or as a version of one of the player's bots.
import { byId, field, make, redraw, say, setValue, urlOf } from "./dom.js";
import { askAbout, followEntry, newKey, own, ownedBots, privateLink, saveLinkAsFile } from "./keys.js";
import { askServer, post } from "./try_host.js";
import { hasErrors } from "./try_scores.js";
import { change, changeAttempt, isOpen, shownAttempt, state, view } from "./try_state.js";

/** @typedef {import("./try_state.js").Attempt} Attempt */
/** @typedef {import("./try_state.js").Entry} Entry */

/** The id of the try that this tab is entering on the ladder, and a progress message. @type {{id: string, words: string} | undefined} */
let underWay;

function replaceable() {
  return ownedBots().filter((bot) => !bot.isPending && !bot.isGone);
}

function target() {
  return replaceable().find(({ key }) => key === view.target);
}

/** @param {Attempt} attempt */
function whyNot(attempt) {
  if (attempt.entered) return `Try ${attempt.number} has been entered.`;
  if (hasErrors(attempt)) return "Mend its errors first.";
  return (attempt.files?.length ?? 0) > 1 ? "A pasted bot is one file, and this one has several." : "";
}

/** Shows the private link of the bot that this try created, or else of any bot whose link the player has not saved yet. @param {Attempt} attempt */
function drawLink({ entry }) {
  const bots = ownedBots().filter((bot) => !bot.isPending && !bot.isGone);
  const bot = bots.find(({ key }) => entry?.isNew && key === entry.key) ?? bots.find(({ isUnsaved }) => isUnsaved);
  byId("keeping").hidden = !bot;
  byId("keeping").classList.toggle("urgent", Boolean(bot?.isUnsaved));
  if (!bot) return;
  redraw("private-link", bot.key, (key) => [privateLink(key)]);
  redraw("link-owner", bot.name, (name) => [name]);
  byId("link-saved").hidden = Boolean(bot.isUnsaved);
  const markSaved = () => change(() => own(bot.key, { isUnsaved: false }));
  byId("copy-private-link").onclick = markSaved;
  byId("save-private-link").onclick = () => (saveLinkAsFile(bot), markSaved());
}

/** @param {Attempt} attempt */
export function drawEntering(attempt) {
  const bots = replaceable().map(({ key, name }) => ({ key, name }));
  redraw("entering-as", bots, (all) => [make("option", { value: "" }, "A new bot"), ...all.map(({ key, name }) => make("option", { value: key }, `A new version of ${name}`))]);
  setValue(field("entering-as"), target()?.key ?? "");
  byId("entering-choice").hidden = bots.length === 0;
  byId("naming").hidden = Boolean(target());
  field("enter-pasted").disabled = Boolean(underWay) || isOpen(attempt) || Boolean(whyNot(attempt));
  redraw("enter-pasted", target()?.name ?? "", (name) => (name ? ["Replace ", make("bdi", {}, name)] : ["Enter it as a new bot"]));
  byId("not-enterable").textContent = whyNot(attempt);
  const shown = { result: attempt.entry?.result, words: underWay?.id === attempt.id ? underWay.words : "" };
  redraw("entered", shown, ({ result, words }) => (result ? [make("a", { href: urlOf(`bots/${result.id}`) }, make("bdi", {}, result.label)), result.words] : [words]));
  byId("entered").hidden = !shown.result && !shown.words;
  drawLink(attempt);
}

/** @param {any} job a finished job */
function resultOf({ bot, rank, competitors, warning }) {
  const twin = bot.same_code_as ? " An earlier bot has the very same code, so the two share that place." : "";
  return { id: bot.id, label: bot.label, words: `${rank ? ` is ranked ${rank} of ${competitors}.` : " is entered."}${twin} ${warning ?? ""}` };
}

/** Submits the try's code. The name is sent only for a new bot, so that a name left in the form does not rename an existing bot. @param {Attempt} attempt @param {Entry} entry */
function send({ code, idea }, { key, isNew }) {
  const { name, llm, "entry-code": entry_code } = state.texts;
  return post("bots", { code, verbatim: true, prompt: idea, ...(isNew ? { new_key: key, name, llm, entry_code } : { key }) });
}

/** @param {Attempt} attempt @param {Entry} entry */
async function enter(attempt, entry) {
  const { id } = attempt;
  const queued = (entry.job && (await askServer(entry.job))) || (await send(attempt, entry));
  changeAttempt(id, (now) => {
    now.entry = { ...entry, job: queued.id };
    own(entry.key, { isPending: false });
  });
  // On a phone, the entry's progress and its private link would otherwise appear below the screen.
  byId("entered").scrollIntoView({ block: "center" });
  const job = await followEntry(queued, (words) => change(() => (underWay = { id, words })));
  changeAttempt(id, (now) => {
    if (job.bot) {
      own(entry.key, { name: job.bot.name, id: job.bot.id });
      Object.assign(now, { entered: true, entry: { ...entry, result: resultOf(job) } });
    } else if (entry.isNew && job.status) now.entry = { ...entry, job: undefined }; // The bot exists, so its key stays.
    else {
      if (entry.isNew) own(entry.key, null);
      delete now.entry;
    }
  });
  if (!job.bot) throw new Error(job.error ?? "The operator has retired this bot.");
}

/** @param {Attempt} attempt @param {Entry} entry */
async function enterAndTell(attempt, entry) {
  say("entry-refusal", "");
  change(() => (underWay = { id: attempt.id, words: "Sending it…" }));
  await enter(attempt, entry).catch((problem) => say("entry-refusal", problem.message));
  change(() => (underWay = undefined));
}

/** @param {string} id the id of a field that must not be empty @param {string} message */
function lacks(id, message) {
  if (!byId(id) || field(id).value.trim()) return false;
  say("entry-refusal", message);
  field(id).focus();
  return true;
}

function press() {
  const [attempt, replaced] = [shownAttempt(), target()];
  if (!attempt || underWay) return;
  if (replaced && !confirm(`Replace the code of “${replaced.name}” with try ${attempt.number}? You can go back to an earlier version under My bots.`)) return;
  if (!replaced && (lacks("name", "First give your bot a name.") || lacks("entering-code", "First type the entry code from your organiser."))) return;
  changeAttempt(attempt.id, (now) => {
    now.entry = replaced ? { key: replaced.key, isNew: false } : now.entry?.isNew ? now.entry : { key: newKey(), isNew: true };
    if (!replaced && !ownedBots().some(({ key }) => key === now.entry?.key)) own(now.entry.key, { name: state.texts.name.trim(), isPending: true, isUnsaved: true });
  });
  const now = shownAttempt();
  if (now?.entry) enterAndTell(now, now.entry);
}

export function startEntering() {
  // Preselect a bot to replace only if the player followed the link from that bot's panel under My bots.
  const from = new URLSearchParams(location.search).get("bot");
  view.target = from ? ownedBots().find(({ id }) => id === from)?.key : undefined;
  byId("entering-as").addEventListener("change", () => change(() => (view.target = field("entering-as").value)));
  byId("enter-pasted").addEventListener("click", press);
  for (const { key } of ownedBots()) askAbout(key).then(() => change(() => {}), () => change(() => {}));
  const unfinished = state.attempts.find(({ entry }) => entry?.job && !entry.result);
  if (unfinished?.entry) enterAndTell(unfinished, unfinished.entry);
}
