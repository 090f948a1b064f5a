// Shows one try: its mistakes beside their lines, a fight, and its results.
import { byId, field, make, say } from "./dom.js";
import { comparable, comparables, hasErrors, isOpen, sharedGames, tally } from "./try_history.js";
import { playGame } from "./try_player.js";

/** @typedef {import("./try_history.js").Attempt} Attempt */
/** @typedef {import("./try_history.js").Game} Game */

const LINES_AROUND = 2;
const shown = { attempt: "", game: "", findings: "", games: 0, others: "" };

/** @param {import("./try_history.js").Finding} finding @param {string[]} lines */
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

/** @param {Attempt} attempt */
function showMistakes(attempt) {
  const findings = JSON.stringify([attempt.id, attempt.findings]);
  if (findings === shown.findings) return;
  shown.findings = findings;
  const lines = (attempt.code ?? "").trimEnd().split("\n");
  byId("mistakes").replaceChildren(...attempt.findings.map((finding) => mistake(finding, lines)));
  byId("mistakes").hidden = attempt.findings.length === 0;
}

/** @param {string} id a match's, or empty for none */
function watch(id) {
  shown.game = id;
  playGame(id);
  for (const button of Array.from(byId("games").querySelectorAll("button"))) button.setAttribute("aria-pressed", String(button.value === id));
}

/** @param {Game} game */
function gameButton(game) {
  const word = ["Lost", "Drew", "Won"][2 * game.points];
  const title = `${word} on seed ${game.seed}, as side ${game.side.toUpperCase()}`;
  const onclick = () => {
    watch(game.id);
    byId("watching").scrollIntoView({ block: "nearest" });
  };
  const button = make("button", { className: `game ${word.toLowerCase()}`, value: game.id, title, onclick }, word[0]);
  button.setAttribute("aria-label", title);
  button.setAttribute("aria-pressed", String(game.id === shown.game));
  return button;
}

/** @param {Attempt} attempt */
function showGames(attempt) {
  const games = [...attempt.games].sort((one, other) => one.rival.localeCompare(other.rival) || one.seed - other.seed || one.side.localeCompare(other.side));
  const rows = [...new Set(games.map((game) => game.rival))].map((rival) => {
    const buttons = games.filter((game) => game.rival === rival).map(gameButton);
    return make("tr", {}, make("td", { className: "name" }, make("bdi", {}, rival)), make("td", {}, ...buttons));
  });
  byId("games").replaceChildren(...rows);
  byId("results").hidden = rows.length === 0 || Boolean(attempt.expired);
  shown.games = games.length;
}

/** Only the matches that both played are held against each other. @param {Attempt} attempt */
function comparison(attempt) {
  const before = comparable(attempt);
  if (!before) return "";
  if (hasErrors(attempt)) return " It has errors, so it is not compared: mend those first.";
  const [now, then] = [tally(sharedGames(attempt, before)), tally(sharedGames(before, attempt))];
  const count = sharedGames(attempt, before).length;
  const games = `the same ${count === 1 ? "game" : `${count} games`}`;
  if (now.percent !== then.percent)
    return ` That is ${now.percent > then.percent ? "better" : "worse"} than try ${before.number}: ${now.percent}% against ${then.percent}% in ${games}.`;
  const gain = now.margin - then.margin;
  const margin = Math.abs(gain) < 0.05 ? "" : `, but its HP margin is ${Math.abs(gain).toFixed(1)} ${gain > 0 ? "better" : "worse"}`;
  return ` It scored as try ${before.number} did in ${games}${margin}.`;
}

/** @param {Attempt} attempt */
function showComparables(attempt) {
  const others = isOpen(attempt) || hasErrors(attempt) ? [] : comparables(attempt);
  const options = others.map((other) => [other.number, `Try ${other.number} (games in common: ${sharedGames(attempt, other).length})`]);
  if (JSON.stringify(options) !== shown.others)
    byId("versus").replaceChildren(...[[0, "No other try"], ...options].map(([value, text]) => make("option", { value }, String(text))));
  shown.others = JSON.stringify(options);
  field("versus").value = String(comparable(attempt)?.number ?? 0);
  byId("comparing").hidden = others.length === 0;
}

/** @param {Attempt} attempt */
function status(attempt) {
  const { wins, draws, losses, percent } = tally(attempt.games);
  if (attempt.state === "queued" && attempt.ahead) return `Waiting, with ${attempt.ahead} ahead of it…`;
  if (attempt.state === "downloading") return "Downloading Python, which takes 6 MB and is needed only once…";
  if (attempt.state === "starting") return "Starting Python…";
  if (attempt.state === "fighting") return `Fighting: ${attempt.games.length} of ${attempt.planned} games played…`;
  if (isOpen(attempt)) return "Checking it…";
  if (attempt.state === "failed") return `Try ${attempt.number} did not finish.`;
  if (attempt.games.length === 0 && !hasErrors(attempt)) return `Try ${attempt.number} finished no game.`;
  if (attempt.games.length === 0) return `Try ${attempt.number} cannot fight yet. Copy the report to the model, and it can mend this.`;
  return `Try ${attempt.number} won ${wins}, drew ${draws} and lost ${losses}: ${percent}% of the points.${comparison(attempt)}`;
}

/** @param {Attempt} attempt */
export function showOutcome(attempt) {
  const another = attempt.id !== shown.attempt;
  const gone = attempt.expired || !attempt.games.some((game) => game.id === shown.game);
  shown.attempt = attempt.id;
  const first = attempt.expired ? "" : (attempt.games[0]?.id ?? "");
  if (another || (gone && first !== shown.game)) watch(first);
  if (another || attempt.expired || shown.games !== attempt.games.length) showGames(attempt);
  if (another) field("code").value = attempt.code ?? "";
  byId("editor").hidden = !attempt.code;
  showMistakes(attempt);
  showComparables(attempt);
  Object.assign(byId("status"), { textContent: status(attempt), className: "" });
  Object.assign(byId("progress"), { hidden: !isOpen(attempt), max: attempt.planned || 1, value: attempt.state === "downloading" ? attempt.downloaded : attempt.games.length });
  say("notice", attempt.notice);
  byId("report").textContent = attempt.report;
  byId("next").hidden = !attempt.report;
  say("other-files", (attempt.files?.length ?? 0) > 1 ? "This bot has several files. Upload all of them, from the folder that you opened." : "");
  byId("enter").hidden = attempt.games.length === 0;
}
