// Files in and out: an answer that is dropped or opened, and bot.py and bot.yaml.
import { make } from "./dom.js";

/** Notepad and PowerShell may save UTF-16, which has a mark at its start. @param {File} file */
export async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
  if (text.includes("\0")) throw new Error(`${file.name} is not a text file. Give bot.py, or the answer as plain text.`);
  return text;
}

/** A JSON string is a YAML one too, but for a few characters that YAML does not allow. @param {Record<string, string>} values */
export function manifest(values) {
  const quoted = (/** @type {string} */ text) => JSON.stringify(text.replace(/[\x7f-\x9f\u2028\u2029\ufffe\uffff]|\p{Cs}/gu, " "));
  return Object.entries(values)
    .filter(([, text]) => text)
    .map(([key, text]) => `${key}: ${quoted(text)}\n`)
    .join("");
}

/** With a type for text, some browsers would add .txt to the name. @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
