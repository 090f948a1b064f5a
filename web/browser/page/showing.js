// Shows a replay in the page's viewer, or renders it as an HTML file to share.
import Mustache from "mustache";
import { readReplay } from "./replay_file.js";

/**
 * @typedef {import("./core.js").Core} Core
 * @typedef {{templates: Record<string, string>, values: object}} Viewer the viewer's files, and the arena's brand
 * @typedef {{name: string, data: string, names: object}} Shown
 */

/** A larger replay is rejected. The limit is far above the size of an ordinary replay, but small enough for a phone to parse. */
const MOST_BYTES = 64 << 20;

/** @param {string} text */
export function gzip(text) {
  return new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
}

/** @param {Blob} file gzipped or not */
async function readText(file) {
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const stream = first === 0x1f ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  const read = () => reader.read().catch(() => Promise.reject(new Error("its gzip data is damaged or ends early")));
  for (let part; !(part = await read()).done; ) if ((text += part.value).length > MOST_BYTES) throw new Error(`it is over the limit of ${MOST_BYTES >> 20} MiB`);
  return text;
}

/** @param {Core} core @param {Blob} file @returns {Promise<Shown>} */
export async function prepareToShow(core, file) {
  const fight = readReplay(core, JSON.parse(await readText(file)));
  const [data, names] = [String(core.text("viewer_data", fight)), core.json("viewer_names", fight)];
  core.call("free_fight", fight);
  const plain = (/** @type {{name: string}} */ bot) => bot.name.normalize("NFKD").match(/[a-z0-9]+/gi)?.join("-").slice(0, 24) ?? "bot";
  return { name: names.bots.map(plain).join("-vs-"), data, names };
}

/** @param {Viewer} viewer @param {string} template @param {Shown} shown */
function render({ templates, values }, template, { name, data, names }) {
  // The viewer hides its link when the URL is not a web URL, so about:blank turns the link off.
  return Mustache.render(templates[template], { ...values, ...names, data, download: name, link: "about:blank", script: templates["viewer.js"] }, templates);
}

/** Returns a self-contained HTML page. @param {Viewer} viewer @param {Shown} shown */
export function htmlFile(viewer, shown) {
  return render(viewer, "page.html", shown);
}

/** @param {Viewer} viewer @param {Shown} shown @param {HTMLIFrameElement} frame a frame that has loaded the empty match page */
export function fillFrame(viewer, shown, frame) {
  const page = frame.contentDocument;
  const main = page?.querySelector("main");
  if (!page || !main) return;
  main.innerHTML = render(viewer, "viewer.html", shown);
  Reflect.set(Object(frame.contentWindow), "fight", JSON.parse(shown.data));
  page.body.append(Object.assign(page.createElement("script"), { src: new URL("../viewer.js", import.meta.url) }));
}
