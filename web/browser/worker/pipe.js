// A bounded buffer for the output of a worker's Python.

/** Accepts `room` bytes in total, and drops the rest. */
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

  /** Returns the bytes written since the last read. */
  read() {
    const all = new Uint8Array(this.#parts.reduce((sum, part) => sum + part.length, 0));
    this.#parts.splice(0).reduce((at, part) => (all.set(part, at), at + part.length), 0);
    return all;
  }
}
