// The one button that enters a try on the ladder, as a new bot or as a version of one of the player's.
import { urlOf, byId, field, make, say } from "./dom.js";
import { followEntry, own, ownedBots, privateLink } from "./keys.js";
import { hasErrors, isOpen, kept, save } from "./try_history.js";
import { post } from "./try_host.js";

/** @typedef {import("./try_history.js").Attempt} Attempt */

let isEntering = false;

function listOwnBots() {
  const options = ownedBots().map(({ key, name }) => make("option", { value: key }, `A new version of ${name}`));
  byId("entering-as").replaceChildren(...options, make("option", { value: "" }, "A new bot"));
  byId("entering-choice").hidden = options.length === 0;
  // A key that has only been opened here may be somebody else's.
  if (!kept.attempts.some((attempt) => attempt.entered)) field("entering-as").value = "";
}

/** @param {Attempt} attempt */
export function showEntering(attempt) {
  const why = attempt.entered
    ? `Try ${attempt.number} has been entered.`
    : hasErrors(attempt)
      ? "Mend its errors first."
      : (attempt.files?.length ?? 0) > 1
        ? "A pasted bot is one file, and this one has several."
        : "";
  field("enter-pasted").disabled = isEntering || isOpen(attempt) || Boolean(why);
  byId("not-enterable").textContent = why;
}

/** @param {any} job that is done */
function showRank({ bot, rank, competitors, warning }) {
  const link = make("a", { href: urlOf(`bots/${bot.id}`) }, make("bdi", {}, bot.label));
  const twin = bot.same_code_as ? " An earlier bot has the very same code, so the two share that place." : "";
  byId("entered").hidden = false;
  byId("entered").replaceChildren(link, `${rank ? ` is ranked ${rank} of ${competitors}.` : " is entered."}${twin} ${warning ?? ""}`);
}

/** A name that was typed for an earlier bot must not rename this one. @param {Attempt} attempt */
async function enter(attempt) {
  const known = field("entering-as").value;
  const described = known ? { key: known } : { name: field("name").value, llm: field("llm").value, entry_code: field("entry-code")?.value };
  const queued = await post("bots", { code: attempt.code, verbatim: true, prompt: attempt.idea, ...described });
  const key = known || queued.key;
  if (!known) {
    own(key, field("name").value.trim() || "your bot");
    byId("private-link").textContent = privateLink(key);
  }
  byId("keeping").hidden = Boolean(known);
  const job = await followEntry(queued, (words) => say("entered", words));
  if (job.state === "failed" && !known && !job.status) {
    own(key);
    byId("keeping").hidden = true;
  }
  if (!job.bot) throw new Error(job.error ?? "The operator has retired this bot.");
  own(key, job.bot.name);
  attempt.entered = true;
  save();
  showRank(job);
}

/** @param {() => Attempt | undefined} current */
export function startEntering(current) {
  const showNaming = () => (byId("naming").hidden = Boolean(field("entering-as").value));
  listOwnBots();
  showNaming();
  byId("entering-as").addEventListener("change", showNaming);
  byId("enter-pasted").addEventListener("click", async () => {
    const attempt = /** @type {Attempt} */ (current());
    isEntering = field("enter-pasted").disabled = true;
    say("entry-refusal", "");
    try {
      await enter(attempt);
      listOwnBots();
      showNaming();
    } catch (problem) {
      say("entered", "");
      say("entry-refusal", Object(problem).message);
    }
    isEntering = false;
    showEntering(current() ?? attempt);
  });
}
