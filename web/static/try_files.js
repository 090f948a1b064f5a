// Reads a file that the player drops or opens, and offers files such as bot.py and bot.yaml for download.
import { make } from "./dom.js";

/** Reads the file as UTF-8, or as UTF-16 if it starts with that byte order mark. Notepad and PowerShell may save UTF-16. @param {File} file */
export async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
  if (text.includes("\0")) throw new Error(`${file.name} is not a text file. Give bot.py, or the answer as plain text.`);
  return text;
}

/** Returns the text of bot.yaml. Values are quoted as JSON strings, which are valid YAML once a few forbidden characters are replaced by spaces. @param {Record<string, string>} values */
export function manifest(values) {
  const quoted = (/** @type {string} */ text) => JSON.stringify(text.replace(/[\x7f-\x9f\u2028\u2029\ufffe\uffff]|\p{Cs}/gu, " "));
  return Object.entries(values)
    .filter(([, text]) => text)
    .map(([key, text]) => `${key}: ${quoted(text)}\n`)
    .join("");
}

/** Saves the content as a file. The MIME type is binary, since some browsers add .txt to the name of a text file. @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
