// This folder plays tries in the visitor's browser, with the engine in core.wasm and each bot in a sandboxed frame.
// This file is the entry point. Its Device offers the try page the same Host interface as the server does, plus a few
// more methods.
import { bytesToHex } from "@noble/hashes/utils";
import { encode, makeBot, readFolder } from "./bots.js";
import { Core } from "./core.js";
import { FIRST_OUTER_SANDBOXES, checkAlone, practise } from "./practice.js";
import { Python, fetchOwn, watchForStall } from "./python.js";
import { drop, find, isInHand, saveTry } from "./saved_tries.js";
import { fillFrame, gzip, htmlFile, prepareToShow } from "./showing.js";

/**
 * @typedef {import("./bots.js").Bot} Bot
 * @typedef {import("./saved_tries.js").SavedTry} SavedTry
 * @typedef {import("../../static/try_host.js").TryRequest} TryRequest
 * @typedef {{name: string, opponents: {name: string, about: string, rating: number}[]}} Scale
 * @typedef {{examples: {name: string, llm: string, code: string, usual: boolean}[], scales: Record<string, Scale>, viewer: import("./showing.js").Viewer}} Arena
 */

const DEFAULT_NAME = "pasted bot";

/** A running try is saved this often. Another tab treats the try as abandoned if it has not been saved for ABANDONED_MS. */
const SAVE_MS = 500;
const ABANDONED_MS = 5000;

/** @typedef {Bot & {answer?: string, verbatim?: boolean}} Opponent `answer` is set for an opponent that the player supplied. Such an opponent is checked before it plays. */

function newId() {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(16)));
}

/** @param {Arena["examples"][number]} example @returns {Bot} */
function builtInBot({ name, llm, code }) {
  return { ...makeBot(name, llm, { "bot.py": encode(code) }), isBuiltIn: true };
}

class Device {
  /** @type {Promise<Python> | undefined} */
  #python;
  /** Resolves when the running try has ended. */
  #playing = Promise.resolve();
  #newest = "";
  drop = drop;

  /** @param {Core} core @param {Arena} arena */
  constructor(core, arena) {
    this.core = core;
    this.arena = arena;
  }

  /** @param {string} answer */
  #friendsBot(answer) {
    const { core } = this;
    const rules = core.rules({});
    const attempt = core.call("try", rules, answer, false);
    const [code, [problem]] = [core.text("code", attempt), core.json("findings", attempt)];
    core.call("free_try", attempt);
    core.free(rules);
    if (!code) throw new Error(answer.trim() ? `Your friend's bot cannot be read: ${problem.message}` : "First paste your friend's bot.");
    return { ...makeBot("friend's bot", "", { "bot.py": encode(code) }), answer };
  }

  /** @param {TryRequest} request @returns {Promise<Opponent[]>} */
  #opponents({ against, friend = "", labels = {} }) {
    const examples = this.arena.examples.filter(({ name, usual }) => (against.length ? against.includes(name) : usual));
    const others = against.filter((id) => !examples.some(({ name }) => name === id));
    const earlier = async (/** @type {string} */ id) => {
      const bot = (await find(id))?.bot;
      if (!bot) throw new Error(`This browser no longer keeps the bot of ${labels[id]}.`);
      return { ...bot, name: labels[id], answer: new TextDecoder().decode(bot.files["bot.py"]), verbatim: true };
    };
    return Promise.all([
      ...examples.map(builtInBot),
      ...others.map(async (id) => (id === "friend" ? this.#friendsBot(friend) : earlier(id))),
    ]);
  }

  /** If the try's rules have a scale, adds the scale's steps to the try and returns their bots. @param {number} attempt */
  #climbScale(attempt) {
    const scale = this.arena.scales[this.core.text("rules_name", attempt) ?? ""];
    return scale?.opponents.flatMap((step) => {
      this.core.call("add_step", attempt, scale.name, step.name, step.about, step.rating);
      return this.arena.examples.filter(({ name }) => name === step.name).map(builtInBot);
    });
  }

  /** Starts a try, and abandons any try that is still running. @param {TryRequest} request */
  async send(request) {
    const { core } = this;
    const chosen = await this.#opponents(request);
    const files = (await find(request.basis ?? ""))?.bot?.files ?? {};
    const rules = core.rules(request.rules ?? {});
    const attempt = core.call("try", rules, request.code, request.verbatim);
    core.free(rules);
    const opponents = (request.against.length === 0 && this.#climbScale(attempt)) || chosen;
    const code = core.text("code", attempt);
    const id = (this.#newest = newId());
    const job = { id, state: "queued", ahead: 0, planned: 0, findings: [], matches: [], report: null, notice: null, error: null, downloaded: 0 };
    const bot = code === null ? undefined : makeBot(request.name.trim() || DEFAULT_NAME, request.llm.trim(), { ...files, "bot.py": encode(code) });
    const saved = { job, bot, replays: {} };
    await saveTry(saved);
    const saving = setInterval(() => saveTry(saved), SAVE_MS);
    this.#playing = this.#playing.then(async () => {
      await this.#run(saved, attempt, opponents, request);
      clearInterval(saving);
      await saveTry(saved);
    });
    return { ...job, code, files: Object.keys(bot?.files ?? {}) };
  }

  /** @param {any} job */
  async #startPython(job) {
    const progressed = (/** @type {number} */ share) => Object.assign(job, { state: share < 1 ? "downloading" : "starting", downloaded: share });
    progressed(this.#python ? 1 : 0);
    this.#python ??= Python.load(JSON.stringify(this.core.constants), progressed);
    return this.#python.catch((problem) => Promise.reject(((this.#python = undefined), problem)));
  }

  /** Checks an opponent that the player supplied. Throws if it does not load, and adds any other mistakes to the try as warnings.
   * @param {import("./referee.js").Setup} setup @param {number} attempt @param {Opponent} opponent @param {TryRequest} request */
  async #checkOpponent(setup, attempt, opponent, request) {
    const { core } = this;
    const rules = core.rules(request.rules ?? {});
    const checked = core.call("try", rules, opponent.answer ?? "", Boolean(opponent.verbatim));
    core.free(rules);
    await checkAlone({ setup, attempt: checked, bot: opponent });
    const [loads, findings] = [core.call("loads", checked), core.json("findings", checked)];
    core.call("free_try", checked);
    const told = findings.map((/** @type {any} */ { where, message }) => `${where}: ${message}`);
    if (!loads) throw new Error(`The opponent (${opponent.name}) does not load, so no fight was played. ${told[0] ?? ""}`);
    for (const message of told) core.call("warn_of_opponent", attempt, `the opponent (${opponent.name})`, message);
  }

  /** @param {SavedTry} saved @param {Bot} bot @param {number} attempt @param {Opponent[]} opponents @param {TryRequest} request */
  async #play({ job, replays }, bot, attempt, opponents, request) {
    const { core } = this;
    const python = await this.#startPython(job);
    python.prepareOuterSandboxes(FIRST_OUTER_SANDBOXES);
    const slowness = await python.measureSlowness();
    const end = performance.now() + 1000 * core.constants.TRY_SECONDS * slowness;
    const setup = { core, python, slowness, isOver: () => this.#newest !== job.id || performance.now() > end };
    job.state = "checking";
    for (const opponent of opponents) if (opponent.answer) await this.#checkOpponent(setup, attempt, opponent, request);
    await practise({
      setup,
      attempt,
      bot,
      opponents,
      areDefault: request.against.length === 0,
      planned: (planned) => Object.assign(job, { planned, rating: core.json("rating", attempt) }),
      checked: () => Object.assign(job, { state: "fighting", findings: core.json("findings", attempt) }),
      played: async (match, replay) => {
        const packed = await gzip(replay);
        const id = `${job.id}-${job.matches.length}`;
        replays[id] = packed;
        job.matches.push({ ...match, id });
      },
    });
    if (this.#newest !== job.id) throw new Error("This try was stopped because a newer try started.");
  }

  /** @param {SavedTry} saved @param {number} attempt @param {Opponent[]} opponents @param {TryRequest} request */
  async #run(saved, attempt, opponents, request) {
    const { core } = this;
    try {
      if (saved.bot) await this.#play(saved, saved.bot, attempt, opponents, request);
      const report = core.text("report", attempt);
      Object.assign(saved.job, { state: "done", report, rating: core.json("rating", attempt), findings: core.json("findings", attempt), notice: core.text("notice", attempt) });
    } catch (problem) {
      Object.assign(saved.job, { state: "failed", error: Object(problem).message });
    }
    core.call("free_try", attempt);
  }

  /** @param {string} id */
  async ask(id) {
    const { job = null, savedAt = 0 } = (await find(id)) ?? {};
    const isAbandoned = job && job.state !== "done" && job.state !== "failed" && !isInHand(id) && Date.now() - savedAt > ABANDONED_MS;
    return isAbandoned ? { ...job, state: "failed", error: "The page was closed before this try ended. Press Fight to play it again." } : job;
  }

  /** Saves a folder's files, and returns an id. A try request uses those files by giving the id as its `basis`. @param {Record<string, Uint8Array>} files */
  async keepFiles(files) {
    const id = newId();
    await saveTry({ job: { id, state: "done" }, bot: makeBot("", "", files), replays: {} });
    return id;
  }

  /** Saves a replay file, and returns an id. Append "-0" to that id to get the match's id. @param {Blob} file */
  async keepReplay(file) {
    const id = newId();
    await saveTry({ job: { id, state: "done" }, replays: { [`${id}-0`]: await file.arrayBuffer() } });
    return id;
  }

  /** @param {string} match the match's id */
  async replay(match) {
    const file = (await find(match.split("-")[0]))?.replays[match];
    if (!file) throw new Error("This browser no longer keeps that fight.");
    return new Blob([file]);
  }

  /** @param {Blob} replay @returns {Promise<{name: string, fill: (frame: HTMLIFrameElement) => void, html: () => string}>} */
  async open(replay) {
    const shown = await prepareToShow(this.core, replay);
    return { name: shown.name, fill: (frame) => fillFrame(this.arena.viewer, shown, frame), html: () => htmlFile(this.arena.viewer, shown) };
  }

  /** @param {File[]} files */
  readFolder(files) {
    return readFolder(this.core, files);
  }
}

/** Downloads the core and the arena's data, and returns a Device. Python is not downloaded until a bot is tried. */
export async function openDevice() {
  const { signal, stir } = watchForStall();
  const [core, arena] = await Promise.all(["core.wasm", "arena.json"].map((name) => fetchOwn(name, signal)));
  stir();
  return new Device(await Core.load(await core.arrayBuffer()), await arena.json());
}
