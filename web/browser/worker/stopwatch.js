// Measures a bot's time in one call. A bot that stops this clock is still bound by the page's watchdog in outer.js.

export class Stopwatch {
  #ms = 0;
  /** @type {number | undefined} */
  #since = performance.now();

  read() {
    return this.#ms + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  /** @param {number} ms */
  refund(ms) {
    this.#ms -= Math.min(ms, this.read());
  }

  toggle() {
    this.#ms = this.read();
    this.#since = this.#since === undefined ? performance.now() : undefined;
  }
}
