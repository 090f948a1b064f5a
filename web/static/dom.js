// Small helpers for the page. Whatever a player or a bot wrote only ever becomes a text node.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** For an input, a select or a textarea. @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Hides the element if there is no text. @param {string} id @param {string | null | undefined} text */
export function say(id, text) {
  Object.assign(byId(id), { textContent: text ?? "", hidden: !text });
}

/** @param {string} path from the arena's first page */
export function urlOf(path) {
  return new URL(byId("bench").dataset.root + path, location.href).href;
}

/** Setting a field to the value that it has would move the cursor. @param {HTMLInputElement} input @param {string} value */
export function setValue(input, value) {
  if (input.value !== value) input.value = value;
}

/** What each element was last drawn from. @type {Map<string, string>} */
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
