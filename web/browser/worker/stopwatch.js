// A call's own time. A bot that stops it gains nothing past the page's own watch.

export class Stopwatch {
  #ms = 0;
  /** @type {number | undefined} */
  #since = performance.now();

  read() {
    return this.#ms + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  toggle() {
    this.#ms = this.read();
    this.#since = this.#since === undefined ? performance.now() : undefined;
  }
}
