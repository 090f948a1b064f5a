// Drives core.wasm with what native matches recorded. It reads a job as JSON, and prints the outputs.
import { readFileSync } from "node:fs";
import { Core } from "../browser/core.js";

const job = JSON.parse(readFileSync(0, "utf8"));
const bytes = readFileSync(new URL("../build/browser/core.wasm", import.meta.url));
const core = await Core.load(bytes);
const sideOf = (entry) => "ab".indexOf(entry.bot);

function addNotes(tick, { faults = [], warnings = [], logs = [] } = {}) {
  for (const note of [...faults, ...warnings, ...logs]) {
    core.call("note", tick, sideOf(note), note.cause ?? "print", note.where ?? "", note.message ?? note.text, note.traceback ?? "");
  }
}

function act(side, { type, dx = 0, dy = 0, facing_dx: x, facing_dy: y }) {
  core.call("act", side, type, dx, dy, x !== undefined, x ?? 0, y ?? 0);
}

function play(recorded) {
  const states = [];
  core.call("begin_match", recorded.seed, recorded.python);
  recorded.bots.forEach((bot, side) => core.call("set_bot", side, bot.name, bot.llm, bot.source_hash));
  addNotes(-1, recorded.load);
  core.call("loaded", 0);
  for (const [number, tick] of recorded.ticks.entries()) {
    states.push(JSON.parse(core.text("state", 0, 0)));
    addNotes(number, tick);
    for (const mark of tick.marks ?? []) {
      core.call("mark", sideOf(mark), mark.shape, mark.color ?? "", mark.text ?? "", ...[...mark.numbers, 0, 0].slice(0, 4));
    }
    tick.actions.forEach((action, side) => act(side, action));
    core.call("step");
  }
  return { states, replay: core.text("replay"), viewer: core.text("viewer_data"), difference: core.text("verify") };
}

/** The check of a bot that gives one action, or one fault, on every tick. */
function check({ action, fault }) {
  while (core.call("next_bout")) {
    core.call("loaded", 0);
    for (let state; (state = core.text("state", 0, 0)); core.call("step")) {
      for (const side of [0, 1]) {
        if (fault) core.call("note", JSON.parse(state).tick, side, ...fault, "");
        else act(side, action);
      }
    }
    core.call("end_bout", 0, 0);
  }
}

core.call("name_rules", "standard");
for (const [key, value] of Object.entries(job.rules ?? {})) core.call("set_rule", key, value);
const codes = (job.answers ?? []).map((answer) => core.text("read_answer", answer, false));
if (job.check) check(job.check);
for (const name of job.opponents ?? []) core.call("add_opponent", name);
if (job.opponents) core.call("begin_practice", job.name, job.seeds);
const matches = (job.replays ?? []).map((recorded, index) => {
  const outputs = play(recorded);
  if (job.opponents) core.call("score", index);
  return outputs;
});
const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes));
console.log(JSON.stringify({ codes, matches, report: core.text("report"), imports, size: bytes.length }));
