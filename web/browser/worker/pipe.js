// What a worker's Python writes to.

/** Takes so many bytes, and drops the rest. */
export class Pipe {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #parts = [];
  overflowed = false;

  /** @param {number} room */
  constructor(room) {
    this.room = room;
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    const kept = bytes.slice(0, this.room);
    this.overflowed ||= kept.length < bytes.length;
    this.room -= kept.length;
    if (kept.length) this.#parts.push(kept);
  }

  /** What was written since the last time. */
  read() {
    const all = new Uint8Array(this.#parts.reduce((sum, part) => sum + part.length, 0));
    this.#parts.splice(0).reduce((at, part) => (all.set(part, at), at + part.length), 0);
    return all;
  }
}
