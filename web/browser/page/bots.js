// Builds a bot from its files, and chooses which files of a folder belong to the bot.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { FAILSAFE_SCHEMA, load } from "js-yaml";

/**
 * @typedef {Record<string, Uint8Array>} Files file contents, keyed by path
 * @typedef {{name: string, llm: string, files: Files, hash: string, isBuiltIn?: boolean}} Bot
 * @typedef {{name: string, llm: string, files: Files}} Folder
 */

const [MOST_FILES, MOST_BYTES] = [256, 1 << 20];

/** @param {string} text */
export function encode(text) {
  return new TextEncoder().encode(text);
}

/** Computes the same hash as program_hash in C. It avoids crypto.subtle, which a page without HTTPS lacks. @param {string} name @param {string} llm @param {Files} given @returns {Bot} */
export function makeBot(name, llm, given) {
  const order = (/** @type {string} */ path) => bytesToHex(encode(path));
  const paths = Object.keys(given).sort((one, other) => (order(one) < order(other) ? -1 : 1));
  const sum = sha256.create();
  for (const path of paths) sum.update(encode(`${path}\0${given[path].length}\0`)).update(given[path]);
  return { name, llm, files: Object.fromEntries(paths.map((path) => [path, given[path]])), hash: bytesToHex(sum.digest()) };
}

/** @param {Map<string, File>} files @returns {Promise<Record<string, unknown>>} */
async function readManifest(files) {
  const file = files.get("bot.yaml") ?? files.get("bot.yml");
  try {
    return Object(load((await file?.slice(0, MOST_BYTES).text()) ?? "", { schema: FAILSAFE_SCHEMA }));
  } catch (problem) {
    throw new Error(`${file?.name} is not valid YAML: ${String(Object(problem).message).split("\n")[0]}`);
  }
}

/** @param {import("./core.js").Core} core @param {string[]} paths @param {unknown} include as in bot.yaml */
function choosePaths(core, paths, include) {
  if (!include) return paths.filter((path) => /^[^./][^/]*\.py$/.test(path));
  const named = [include].flat().flatMap((pattern) => {
    const found = paths.filter((path) => core.call("includes", String(pattern), path));
    if (found.length === 0) throw new Error(`bot.yaml includes '${pattern}', and no file in the folder matches that.`);
    return found;
  });
  return [...new Set(["bot.py", ...named])].filter((path) => !/^bot\.ya?ml$/.test(path));
}

/** @param {import("./core.js").Core} core @param {File[]} chosen all the files of a folder, or several separate files @returns {Promise<Folder>} */
export async function readFolder(core, chosen) {
  const files = new Map(chosen.map((file) => [file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name, file]));
  const deeper = [...files.keys()].find((path) => path.endsWith("/bot.py"));
  if (!files.has("bot.py")) throw new Error(`There is no bot.py among those files.${deeper ? ` It is in a subfolder, as ${deeper}: open that subfolder.` : ""}`);
  const { name, llm, include } = await readManifest(files);
  const paths = choosePaths(core, [...files.keys()], include);
  const taken = paths.map((path) => /** @type {File} */ (files.get(path)));
  if (taken.length > MOST_FILES) throw new Error(`The bot has more than the limit of ${MOST_FILES} files.`);
  if (taken.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Error("The bot's files pass the limit of 1 MiB.");
  const contents = await Promise.all(taken.map(async (file, index) => [paths[index], new Uint8Array(await file.arrayBuffer())]));
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : "");
  return { name: text(name), llm: text(llm), files: Object.fromEntries(contents) };
}
