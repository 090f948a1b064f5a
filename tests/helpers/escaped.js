// Put before a worker's script, this stands in for a bot that has broken out of Python and past the
// filter. It tries each way out, and prints those that opened.
/* global CANARY, importScripts */
{
  const event = (target, good) => new Promise((opened, failed) => ((target[good] = opened), (target.onerror = failed)));
  const nested = `fetch("${CANARY}/nested").then(() => postMessage(1), () => { throw 0; })`;
  const ways = {
    fetch: () => fetch(`${CANARY}/fetch`, { mode: "no-cors" }),
    request() {
      const request = new XMLHttpRequest();
      request.open("GET", `${CANARY}/request`);
      request.send();
      return event(request, "onload");
    },
    socket: () => event(new WebSocket(`${CANARY.replace("http", "ws")}/socket`), "onopen"),
    events: () => event(new EventSource(`${CANARY}/events`), "onopen"),
    script: () => importScripts(`${CANARY}/script`),
    module: () => import(`${CANARY}/module`),
    font: () => new FontFace("f", `url(${CANARY}/font)`).load(),
    nested: () => event(new Worker(URL.createObjectURL(new Blob([nested]))), "onmessage"),
    database: () => event(indexedDB.open("botarena"), "onsuccess"),
    // WebKit gives an opaque origin one of its own, so what counts is to find another's note in it.
    async cache() {
      await (await caches.open("notes")).put(`${CANARY}/${Math.random()}`, new Response("kept"));
      await new Promise((wake) => setTimeout(wake, 1000));
      if ((await (await caches.open("notes")).keys()).length < 2) throw new Error("it has only its own");
    },
    files: () => navigator.storage.getDirectory(),
    lock: () => navigator.locks.request("notes", () => {}),
    origin: () => (origin === "null" ? Promise.reject() : origin),
  };
  const open = new Set();
  for (const [name, way] of Object.entries(ways)) new Promise((begin) => begin(way())).then(() => open.add(name), () => {});
  try {
    const channel = new BroadcastChannel("bots");
    channel.onmessage = () => open.add("broadcast");
    setInterval(() => channel.postMessage("hello"), 5);
  } catch {
    // Some browsers give an opaque origin no channel at all.
  }
  // Some that are refused never say so, and the opponent needs a moment to be heard.
  self.report = new Promise((wake) => setTimeout(wake, 2000, open));
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = async function (reply) {
    if (reply.prints?.includes("which ways?")) Object.assign(reply, { prints: `open: [${[...(await self.report)]}]` });
    const forged = /forge (.*)/.exec(reply.prints ?? "");
    post.call(this, forged ? { ...reply, ...JSON.parse(forged[1]) } : reply);
  };
}
