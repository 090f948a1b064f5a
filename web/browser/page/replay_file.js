// Reads an untrusted replay file by having the core play the recorded decisions again.

/** @typedef {import("./core.js").Core} Core */

/** Enough for both bots' faults, prints and warnings. */
const MOST_NOTES_A_TICK = 600;

/** These two functions force a value from the file to the type that the core expects. Otherwise the core could use a number as a string pointer, or the reverse. */
const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : "");
const number = (/** @type {unknown} */ value) => (typeof value === "number" ? value : NaN);

/** @param {unknown} holds @param {string} key */
function expect(holds, key) {
  if (!holds) throw new Error(`'${key}' is missing or has a value that no match can have`);
}

/** @param {Core} core @param {number} fight @param {any} tick */
function addNotes(core, fight, { faults = [], warnings = [], logs = [] }) {
  const notes = [...faults, ...warnings, ...logs];
  expect(notes.length <= MOST_NOTES_A_TICK, "logs");
  for (const { bot, cause = "print", where, message, text: printed, traceback } of notes)
    expect(core.call("note", fight, bot === "b", text(cause), text(where), text(message ?? printed), text(traceback)), "cause");
}

/** @param {Core} core @param {number} fight @param {any} tick */
function playTick(core, fight, tick) {
  addNotes(core, fight, tick);
  for (const mark of tick.marks ?? [])
    expect(core.call("mark", fight, mark.bot === "b", text(mark.shape), text(mark.color), text(mark.text), ...[0, 1, 2, 3].map((at) => number(mark.numbers[at] ?? 0))), "marks");
  for (const side of [0, 1]) {
    const { type, dx = 0, dy = 0, facing_dx: x, facing_dy: y } = tick.actions[side];
    expect(core.call("act", fight, side, text(type), number(dx), number(dy), x !== undefined, number(x ?? 0), number(y ?? 0)), "actions");
  }
  expect(core.call("step", fight), "ticks");
}

/** @param {Core} core @param {any} replay */
function begin(core, replay) {
  const rules = core.rules(replay.rules);
  try {
    if (!core.call("set_revision", rules, number(replay.engine_revision ?? 1))) throw new Error("its rules are not ones that this release can play");
    const { angles } = replay;
    expect(!angles || core.call("set_angles", rules, number(angles.cone_cos), number(angles.turn_cos), number(angles.turn_sin)), "angles");
    const fight = core.call("fight", rules, number(replay.seed), text(replay.python));
    expect(fight, "seed");
    return fight;
  } finally {
    core.free(rules);
  }
}

/** Returns true if `given` has every value that `own` has. Extra keys are allowed, since a later release may add some. @param {any} own @param {any} given @returns {boolean} */
function agrees(own, given) {
  if (typeof own !== "object") return own === given;
  return Object.keys(own).every((key) => agrees(own[key], given?.[key]));
}

/** @param {Core} core @param {number} fight @param {any} replay */
function compare(core, fight, replay) {
  const own = core.json("replay", fight);
  const tick = own.ticks.findIndex((/** @type {any} */ { after }, /** @type {number} */ index) => !agrees(after, replay.ticks[index].after));
  if (tick >= 0) throw new Error(`on tick ${tick} it differs from what the rules give`);
  if (!agrees(own.result, replay.result)) throw new Error("its result is not what the rules give");
  const difference = core.text("verify", fight);
  if (difference) throw new Error(difference);
}

/** @param {Core} core @param {any} replay the parsed JSON @param {(fight: number) => void} [watch] called before each tick @returns {number} a pointer to a Fight, which the caller frees */
export function readReplay(core, replay, watch) {
  if (typeof replay?.format !== "number") throw new Error("it has no 'format' number");
  if (replay.format > core.constants.REPLAY_FORMAT) throw new Error("it is from a newer release");
  for (const key of ["rules", "bots", "ticks"]) expect(replay[key], key);
  const fight = begin(core, replay);
  try {
    for (const side of [0, 1]) core.call("set_bot", fight, side, text(replay.bots[side].name), text(replay.bots[side].llm), text(replay.bots[side].source_hash));
    addNotes(core, fight, replay.load ?? {});
    core.call("loaded", fight);
    for (const tick of replay.ticks) {
      watch?.(fight);
      playTick(core, fight, tick);
    }
    compare(core, fight, replay);
    return fight;
  } catch (problem) {
    core.call("free_fight", fight);
    throw problem instanceof TypeError ? new Error("a part of it is missing") : problem;
  }
}
