// Finds and creates DOM elements. Strings that come from a bot are only ever set as text, never as HTML.

/** @param {string} selector */
export function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} id */
export function input(id) {
  return /** @type {HTMLInputElement} */ (element(`#${id}`));
}

/** @param {string} id */
export function canvas(id) {
  return /** @type {HTMLCanvasElement} */ (element(`#${id}`));
}

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
