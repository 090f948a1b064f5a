// This folder is the web worker that runs one bot's Python inside the outer sandbox. This file is the entry point. It
// receives a message port, and sends one reply to each request on that port.
import "./scope.js";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { makeImage } from "./image.js";
import { Interpreter } from "./interpreter.js";

const interpreter = new Interpreter();

/** @type {Record<string, (request: any) => unknown>} */
const STEPS = {
  image: ({ parts, constants }) => makeImage(createPyodideModule, parts, constants),
  start: ({ parts, image }) => interpreter.start(createPyodideModule, parts, image).then(() => ({})),
  measure: () => interpreter.measure(),
  load: ({ match, limitMs }) => interpreter.load(match, limitMs),
  play: ({ state, limitMs }) => interpreter.ask(`play ${state}`, limitMs),
};

self.onmessage = ({ ports: [port] }) => {
  const tellFailure = (/** @type {any} */ problem) => port.postMessage({ failure: String(problem?.message ?? problem) });
  self.onerror = tellFailure;
  port.onmessage = async ({ data }) => {
    try {
      port.postMessage(await STEPS[data.step](data));
    } catch (problem) {
      tellFailure(problem);
    }
  };
};
