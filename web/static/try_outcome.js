// Draws the selected try: its mistakes beside their lines of code, one fight, and its results. Also draws the list of all tries.
import { byId, counted, field, make, redraw, say, setValue } from "./dom.js";
import { drawPlayer } from "./try_player.js";
import { comparable, comparables, hasErrors, sharedFights, tally } from "./try_scores.js";
import { change, isOpen, state, view } from "./try_state.js";

/** @typedef {import("./try_state.js").Attempt} Attempt */
/** @typedef {import("./try_state.js").Fight} Fight */

const LINES_AROUND = 2;

/** @param {import("./try_state.js").Finding} finding @param {string[]} lines */
function mistake({ level, where, line, message, count }, lines) {
  const place = line ? ` on line ${line}` : where && where !== "bot.py" ? ` in ${where}` : "";
  const times = count > 1 ? ` (${count} times)` : "";
  const note = make("p", {}, make("b", {}, `${level === "error" ? "Error" : "Warning"}${place}: `), message + times);
  const first = Math.max((line ?? 0) - LINES_AROUND, 1);
  const around = line ? lines.slice(first - 1, line + LINES_AROUND) : [];
  const rows = around.map((text, index) =>
    make("div", { className: first + index === line ? "line at" : "line" }, make("i", {}, String(first + index)), make("code", {}, text)),
  );
  rows.splice(line ? line - first + 1 : 0, 0, note);
  return make("div", { className: `mistake ${level}` }, ...rows);
}

/** @param {Fight} fight */
function fightButton(fight) {
  const word = ["Lost", "Drew", "Won"][2 * fight.points];
  const title = `${word}${fight.forfeit ? " by forfeit" : ""} on seed ${fight.seed}, as side ${fight.side.toUpperCase()}`;
  const onclick = () => {
    change(() => (view.fight = fight.id));
    byId("watching").scrollIntoView({ block: "nearest" });
  };
  const button = make("button", { className: `game ${word.toLowerCase()}`, value: fight.id, title, onclick }, word[0]);
  button.setAttribute("aria-label", title);
  return button;
}

/** Returns a table row for each opponent of the scale, with the strongest at the top. @param {Fight[]} fights @param {import("./try_state.js").Rating} rating */
function stepRows(fights, { opponents, next }) {
  return [...opponents].reverse().map(({ name, about, rating }) => {
    const own = fights.filter((fight) => fight.rival === name).sort((one, other) => one.seed - other.seed || one.side.localeCompare(other.side));
    const { wins, losses } = tally(own);
    const mark = name === next ? [make("b", { className: "mark" }, "Next to beat")] : wins > losses ? [make("span", { className: "mark", title: "Beaten" }, "✓")] : [];
    const label = make("td", { className: "name" }, make("span", { className: "dim" }, `${rating} `), make("bdi", {}, name), ...mark, make("small", {}, about));
    return make("tr", { className: name === next ? "current" : "" }, label, make("td", {}, ...own.map(fightButton)));
  });
}

/** @param {{fights: Fight[], rating?: import("./try_state.js").Rating | null}} results */
function rivalRows({ fights, rating }) {
  if (rating) return stepRows(fights, rating);
  const sorted = [...fights].sort((one, other) => one.rival.localeCompare(other.rival) || one.seed - other.seed || one.side.localeCompare(other.side));
  return [...new Set(sorted.map((fight) => fight.rival))].map((rival) => {
    const own = sorted.filter((fight) => fight.rival === rival);
    const { forfeits } = tally(own);
    const remark = forfeits ? [make("small", {}, `It forfeited ${counted(forfeits, "fight")}.`)] : [];
    return make("tr", {}, make("td", { className: "name" }, make("bdi", {}, rival), ...remark), make("td", {}, ...own.map(fightButton)));
  });
}

/** Returns a sentence that compares this try with another, using only the fights that both played. @param {Attempt} attempt */
function comparison(attempt) {
  const before = comparable(attempt);
  if (!before) return "";
  if (hasErrors(attempt)) return " It has errors, so it is not compared: mend those first.";
  const [now, then] = [tally(sharedFights(attempt, before)), tally(sharedFights(before, attempt))];
  const count = sharedFights(attempt, before).length;
  const fights = `the same ${count === 1 ? "fight" : `${count} fights`}`;
  if (now.percent !== then.percent)
    return ` That is ${now.percent > then.percent ? "better" : "worse"} than try ${before.number}: ${now.percent}% against ${then.percent}% in ${fights}.`;
  const gain = now.margin - then.margin;
  const margin = Math.abs(gain) < 0.05 ? "" : `, but its HP margin is ${Math.abs(gain).toFixed(1)} ${gain > 0 ? "better" : "worse"}`;
  return ` It scored the same as try ${before.number} in ${fights}${margin}.`;
}

/** @param {Attempt} attempt */
function status(attempt) {
  const { wins, draws, losses, forfeits, percent } = tally(attempt.games);
  const played = attempt.games.length;
  if (attempt.state === "queued" && attempt.ahead) return `Waiting, with ${attempt.ahead} ahead of it in the queue…`;
  if (attempt.state === "downloading") return "Downloading Python, which takes 6 MB and is needed only once…";
  if (attempt.state === "starting") return "Starting Python…";
  if (attempt.state === "fighting") return `Fighting: ${played} of ${attempt.planned} fights played…`;
  if (isOpen(attempt)) return "Checking it…";
  if (attempt.state === "failed") return `Try ${attempt.number} did not finish.`;
  if (played === 0 && !hasErrors(attempt)) return `Try ${attempt.number} finished no fight.`;
  if (played === 0) return `Try ${attempt.number} cannot fight yet. Copy the report to the model, and it can mend this.`;
  if (forfeits === played) return `Try ${attempt.number} won only because its opponent forfeited every fight. That says nothing about how it plays.`;
  return `Try ${attempt.number} won ${wins}${forfeits ? ` (${forfeits} by forfeit)` : ""}, drew ${draws} and lost ${losses}: ${percent}% of the points.${comparison(attempt)}`;
}

/** @param {Attempt} attempt */
function drawComparables(attempt) {
  const others = isOpen(attempt) || hasErrors(attempt) ? [] : comparables(attempt);
  const options = others.map((other) => [other.number, `Try ${other.number} (fights in common: ${sharedFights(attempt, other).length})`]);
  redraw("versus", [[0, "No other try"], ...options], (all) => all.map(([value, text]) => make("option", { value }, String(text))));
  setValue(field("versus"), String(comparable(attempt)?.number ?? 0));
  byId("comparing").hidden = others.length === 0;
}

/** @param {Attempt} attempt */
function drawAttempt(attempt) {
  const fights = attempt.expired ? [] : attempt.games;
  const watched = (fights.find(({ id }) => id === view.fight) ?? fights.find(({ id }) => id === attempt.opening) ?? (isOpen(attempt) ? undefined : fights[0]))?.id ?? "";
  drawPlayer(watched);
  redraw("games", { fights, rating: attempt.rating }, rivalRows);
  const verdict = isOpen(attempt) || hasErrors(attempt) ? undefined : attempt.rating?.verdict;
  say("rating", verdict ? `Its rating is ${verdict}` : "");
  byId("about-rating").hidden = !verdict;
  for (const button of byId("games").querySelectorAll("button")) button.setAttribute("aria-pressed", String(button.value === watched));
  byId("results").hidden = fights.length === 0;
  setValue(field("code"), attempt.draft ?? attempt.code ?? "");
  byId("editor").hidden = !attempt.code;
  redraw("mistakes", { id: attempt.id, findings: attempt.findings }, ({ findings }) => findings.map((finding) => mistake(finding, (attempt.code ?? "").trimEnd().split("\n"))));
  byId("mistakes").hidden = attempt.findings.length === 0;
  drawComparables(attempt);
  say("status", status(attempt));
  Object.assign(byId("progress"), { hidden: !isOpen(attempt), max: attempt.planned || 1, value: (attempt.state === "downloading" ? attempt.downloaded : attempt.games.length) ?? 0 });
  say("notice", attempt.notice);
  redraw("report", attempt.report ?? "", (report) => [report]);
  say("other-files", (attempt.files?.length ?? 0) > 1 ? "This bot has several files. Upload all of them, from the folder that you opened." : "");
}

/** Draws the try, or a replay file that the player opened. A replay hides the try's results, which would otherwise seem to belong to the replay. @param {Attempt | undefined} shown */
export function drawOutcome(shown) {
  const replay = view.showsReplay ? state.replay : undefined;
  const attempt = replay ? undefined : shown;
  byId("status").classList.toggle("dim", !replay && !attempt);
  byId("next").hidden = !attempt?.report;
  byId("enter").hidden = !attempt?.games.length;
  if (attempt) return drawAttempt(attempt);
  for (const id of ["results", "rating", "about-rating", "editor", "mistakes", "comparing", "progress", "notice"]) byId(id).hidden = true;
  drawPlayer(replay ? `${replay.id}-0` : "", replay?.name);
  say("status", replay ? `This is the replay ${replay.name}.` : "Your bot's mistakes and fights will appear here.");
}

/** @param {Attempt} attempt */
function remarkOn(attempt) {
  if (isOpen(attempt)) return "under way";
  if (hasErrors(attempt)) return "has errors";
  if (attempt.state === "failed") return "did not finish";
  const met = [...new Set(attempt.games.map((fight) => fight.rival))];
  const { forfeits } = tally(attempt.games);
  const against = attempt.rating?.rating ? `rated ${attempt.rating.rating}` : met.length > 2 ? `against ${met.length} bots` : met.length ? `against ${met.join(" and ")}` : "";
  return [against, attempt.rules, forfeits && `${forfeits} won by forfeit`].filter(Boolean).join(", ");
}

/** @param {Attempt | undefined} shown @param {(attempt: Attempt) => void} revisit */
export function drawHistory(shown, revisit) {
  const rows = state.attempts.map((attempt) => {
    const { wins, draws, losses, percent } = tally(attempt.games);
    const figures = attempt.games.length > 0 ? [`${wins}-${draws}-${losses}`, `${percent}%`] : ["", ""];
    return { id: attempt.id, number: attempt.number, isShown: attempt === shown && !view.showsReplay, remark: remarkOn(attempt), figures };
  });
  redraw("tries", rows.reverse(), (all) =>
    all.map(({ id, number, isShown, remark, figures }) => {
      const button = make("button", { className: "plain", onclick: () => state.attempts.filter((attempt) => attempt.id === id).forEach(revisit) }, `Try ${number}`);
      const cells = figures.map((figure) => make("td", { className: "n" }, figure));
      return make("tr", { className: isShown ? "current" : "" }, make("td", {}, button, make("span", { className: "dim" }, remark)), ...cells);
    }),
  );
  byId("earlier").hidden = rows.length === 0;
}
