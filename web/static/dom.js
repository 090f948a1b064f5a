// Small helpers for the page. Text from a player or a bot is always inserted as text, never as HTML.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Like byId, but typed for an input, a select or a textarea. @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Sets the element's text, and hides the element if there is no text. @param {string} id @param {string | null | undefined} text */
export function say(id, text) {
  Object.assign(byId(id), { textContent: text ?? "", hidden: !text });
}

/** @param {string} path relative to the arena's front page */
export function urlOf(path) {
  return new URL(byId("bench").dataset.root + path, location.href).href;
}

/** Sets the value only if it differs, since assigning the same value would move the cursor. @param {HTMLInputElement} input @param {string} value */
export function setValue(input, value) {
  if (input.value !== value) input.value = value;
}

/** The data from which each element was last drawn, as JSON, by element id. @type {Map<string, string>} */
const drawnFrom = new Map();

/** Replaces an element's children only if the data has changed, so that focus, selection and open lists survive.
 * @template T @param {string} id @param {T} data @param {(data: T) => (Node | string)[]} build */
export function redraw(id, data, build) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(id) !== text) byId(id).replaceChildren(...build(data));
  drawnFrom.set(id, text);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
