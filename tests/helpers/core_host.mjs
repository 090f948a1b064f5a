// Drives core.wasm with what native matches recorded. It reads a job as JSON, and prints the outputs.
import { readFileSync } from "node:fs";
import { Core } from "../../web/browser/page/core.js";
import { readReplay } from "../../web/browser/page/replay_file.js";

const job = JSON.parse(readFileSync(0, "utf8"));
const bytes = readFileSync(new URL("../../build/browser/core.wasm", import.meta.url));
const core = await Core.load(bytes);
const rules = core.rules(job.rules ?? {});
const withoutClass = (key, value) => (key === "" && typeof value === "string" ? undefined : value);

function play(recorded, index) {
  const states = [];
  const fight = readReplay(core, recorded, (now) => states.push(JSON.parse(core.text("state", now, 0), withoutClass)[1]));
  const outputs = { states, replay: core.text("replay", fight), viewer: core.text("viewer_data", fight) };
  if (job.opponents) core.call("score", attempt, index, fight);
  return outputs;
}

/** The check of a bot that has one fault on every tick. */
function check(fault) {
  for (let checkMatch; (checkMatch = core.call("next_check_match", attempt)); core.call("end_check_match", checkMatch))
    for (core.call("loaded", checkMatch); core.text("state", checkMatch, 0); core.call("step", checkMatch))
      for (const side of [0, 1]) core.call("note", checkMatch, side, ...fault, "");
}

const judges = (job.answers ?? []).map((answer) => core.call("try", rules, answer, false));
const attempt = judges[0] ?? core.call("try", rules, "", true);
if (job.fault) check(job.fault);
for (const name of job.opponents ?? []) core.call("add_opponent", attempt, name);
if (job.opponents) core.call("plan", attempt, job.name, true);
const matches = (job.replays ?? []).map(play);
const codes = judges.map((each) => core.text("code", each));
const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes));
console.log(JSON.stringify({ codes, matches, report: core.text("report", attempt), imports, size: bytes.length }));
