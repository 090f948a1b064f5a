// The outer sandbox in a browser: a worker in its own sandboxed frame, which has an opaque origin and may load nothing.

const START_MS = 120_000;
const LOOK_MS = 50;

export class OuterSandbox {
  #frame = document.createElement("iframe");
  #port;
  /** @type {((reply: any) => void) | undefined} */
  #awaited;
  #patienceMs = 0;
  #watchdog = setInterval(() => this.#look(), LOOK_MS);
  isOpen = true;

  /** @param {Blob} script the worker's script */
  constructor(script) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = port1.onmessageerror = ({ data }) => (this.#awaited ? this.#settle(Object(data)) : this.close());
    this.#frame.sandbox.add("allow-scripts");
    Object.assign(this.#frame, { hidden: true, src: new URL("outer.html", import.meta.url) });
    this.#frame.onload = () => this.#frame.contentWindow?.postMessage(script, "*", [port2]);
    document.body.append(this.#frame);
  }

  /** @param {any} reply */
  #settle(reply) {
    this.#awaited?.(reply);
    this.#awaited = undefined;
  }

  /** Closes the sandbox if a reply is overdue. This counts timer calls instead of elapsed time, so that a frozen or hidden page does not make a bot time out. */
  #look() {
    if (this.#awaited && (this.#patienceMs -= LOOK_MS) < 0) this.close();
  }

  /** Resolves to undefined if the worker was ended before it replied. The reply is untrusted, and may be any object. @param {object} request @returns {Promise<any>} */
  ask(request, patienceMs = START_MS) {
    this.#patienceMs = patienceMs + LOOK_MS;
    this.#port.postMessage(request);
    return this.isOpen ? new Promise((settle) => (this.#awaited = settle)) : Promise.resolve(undefined);
  }

  /** Removing the frame also ends the worker. */
  close() {
    this.isOpen = false;
    clearInterval(this.#watchdog);
    this.#port.close();
    this.#frame.remove();
    this.#settle(undefined);
  }
}
