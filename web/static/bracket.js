// Presents a knockout one fight at a time. A "tie" is the pairing of two entrants in a round. The page
// holds every tie's result, but reveals it only once the tie's fights have been seen or skipped.
// This is a classic script, not a module, so that it also runs from a file: URL.
(() => {
  /** One screen of the presentation. With only `tie`, it shows the bracket before that pairing. With `fight` too, it shows
   * that fight. With neither, it shows the champion.
   * @typedef {{tie?: HTMLElement, fight?: number}} Step */

  /** @param {string} selector @param {ParentNode} [within] */
  const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  /** @param {string} selector @param {ParentNode} [within] */
  const one = (selector, within) => all(selector, within)[0];

  const ties = all(".tie:not(.bye)");
  /** @type {Step[]} */
  const steps = [...ties.flatMap((tie) => [{ tie }, ...all(".tie-fight", tie).map((_, fight) => ({ tie, fight }))]), {}];
  let place = 0;
  const SPEEDS = ["0.25", "0.5", "1", "2", "4"];
  let speed = SPEEDS.find((value) => location.hash.endsWith(`x${value}`)) ?? "1";
  /** The state of the fight on the screen. @type {"loading" | "failed" | "running" | "ended"} */
  let phase = "ended";

  /** Returns the slot's name between Unicode isolation marks, so that a right-to-left name does not reorder the text around it. @param {HTMLElement} slot */
  const nameIn = (slot) => `\u2068${one("bdi", slot).textContent}\u2069`;

  /** @param {number} count */
  function revealTies(count) {
    ties.forEach((tie, index) => {
      tie.classList.toggle("decided", index < count);
      tie.classList.toggle("current", index === count);
      one(`.slot[data-came-from="${tie.dataset.number}"]`)?.classList.toggle("unknown", index >= count);
    });
  }

  /** Shows the pairing's score so far. Each name is on the same side of the screen as that bot's corner in the viewer. @param {HTMLElement} tie @param {number} fight @param {boolean} ended */
  function showScore(tie, fight, ended) {
    const fights = all(".tie-fight", tie);
    const sides = "swapped" in fights[fight].dataset ? [1, 0] : [0, 1];
    const seen = fights.slice(0, ended ? fight + 1 : fight);
    const [left, right] = sides.map((side) => nameIn(all(".slot", tie)[side]));
    const wins = sides.map((side) => seen.filter((each) => each.dataset.wonBy === String(side)).length);
    one("#caption").textContent = `${left}  ${wins.join(" – ")}  ${right}`;
  }

  /** @param {HTMLElement | undefined} last @param {HTMLElement | undefined} next */
  function announce(last, next) {
    const outcome = last && `${nameIn(one(".won", last))} ${next ? "goes on" : "is the champion"}: ${one(".verdict", last).textContent}.`;
    const coming = next && `${last ? "Next" : "First"}: ${all(".slot", next).map(nameIn).join(" against ")}.`;
    one("#caption").textContent = [outcome, coming].filter(Boolean).join(" ");
  }

  /** Shows the fight, or the bracket if none is given. Each fight gets a new iframe, since changing an iframe's URL would add to the browser's history. @param {HTMLElement} [fight] */
  function showFight(fight) {
    const frame = fight && Object.assign(document.createElement("iframe"), { src: `${fight.dataset.page}#projected=${speed}`, title: "The fight", allowFullscreen: true });
    phase = frame ? "loading" : "ended";
    frame?.addEventListener("load", () => setTimeout(() => frame.isConnected && phase === "loading" && noteSilence(fight), 500));
    // Take the focus back, or key presses would still go to the iframe that is about to be removed.
    if (document.activeElement?.tagName === "IFRAME") window.focus();
    one("#screen").replaceChildren(...(frame ? [frame] : []));
    one("#screen").hidden = !fight;
    one(".bracket").hidden = one("#tie-breaks").hidden = Boolean(fight);
  }

  /** Handles an iframe that never reported that it was ready. If the fight's replay was pruned, shows its result. Otherwise says that it failed to load. @param {HTMLElement | undefined} fight */
  function noteSilence(fight) {
    if (fight && "pruned" in fight.dataset) return endFight();
    phase = "failed";
    one("#caption").textContent += "  This fight did not load. Press Next to load it again, or skip the pairing.";
  }

  function savePlace() {
    history.replaceState(null, "", `#${place}${speed === "1" ? "" : `x${speed}`}`);
  }

  /** @param {number} change */
  function changeSpeed(change) {
    speed = SPEEDS[SPEEDS.indexOf(speed) + change] ?? speed;
    /** @type {HTMLIFrameElement | undefined} */ (one("iframe"))?.contentWindow?.postMessage({ speed }, "*");
    savePlace();
  }

  function toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
  }

  function endFight() {
    const { tie, fight } = steps[place];
    phase = "ended";
    if (tie && fight !== undefined) showScore(tie, fight, true);
  }

  /** Shrinks the bracket to fit. First hides the verdicts, which the caption also shows, and then reduces the font size. A bracket that is still too large scrolls. */
  function fitBracket() {
    const bracket = one(".bracket");
    const overflows = () => bracket.scrollHeight > bracket.clientHeight || bracket.scrollWidth > bracket.clientWidth;
    bracket.style.fontSize = "";
    bracket.classList.remove("tight");
    bracket.classList.toggle("tight", overflows());
    for (let size = parseFloat(getComputedStyle(bracket).fontSize) - 1; size >= 13 && overflows(); size--) bracket.style.fontSize = `${size}px`;
  }

  /** @param {number} wanted */
  function go(wanted) {
    place = Math.max(0, Math.min(wanted, steps.length - 1));
    const { tie, fight } = steps[place];
    const done = tie ? ties.indexOf(tie) : ties.length;
    const fights = tie ? all(".tie-fight", tie) : [];
    const round = tie?.closest("section")?.querySelector("h3")?.textContent ?? "";
    revealTies(done);
    showFight(fight === undefined ? undefined : fights[fight]);
    if (tie && fight !== undefined) showScore(tie, fight, false);
    else announce(ties[done - 1], tie);
    one("#stage").textContent = fight === undefined ? round : `${round} · fight ${fight + 1} of ${fights.length}`;
    one(".projector").classList.toggle("crowned", !tie);
    one("#back").toggleAttribute("disabled", place === 0);
    for (const button of all("#next, #skip")) button.toggleAttribute("disabled", !tie);
    fitBracket();
    (tie ?? ties[done - 1]).scrollIntoView({ block: "center", inline: "center" });
    savePlace();
  }

  /** Goes to the next screen once the fight has ended, so that no fight is scored unseen. Until then, starts a paused fight, or skips a playing fight to its result. */
  function advance() {
    if (phase === "ended") go(place + 1);
    else if (phase === "failed") go(place);
    else if (phase === "running") /** @type {HTMLIFrameElement} */ (one("iframe")).contentWindow?.postMessage("advance", "*");
  }

  const back = () => go(place - 1);
  /** @type {Record<string, () => void>} */
  const KEYS = { " ": advance, ArrowRight: advance, PageDown: advance, ArrowLeft: back, PageUp: back, f: toggleFullScreen, F: toggleFullScreen };
  for (const [key, change] of Object.entries({ "+": 1, "=": 1, "-": -1 })) KEYS[key] = () => changeSpeed(change);

  // Space presses a button only if the button was focused with Tab. After a click, Space advances as usual.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false));
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    tabbed ||= event.key === "Tab";
    const presses = event.key === " " && tabbed && target.matches("button");
    if (!(event.key in KEYS) || presses || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    target.blur();
    if (!event.repeat) KEYS[event.key]();
  });
  addEventListener("message", ({ source, data }) => {
    if (source !== /** @type {HTMLIFrameElement | undefined} */ (one("iframe"))?.contentWindow) return;
    if (data.ready) phase = "running";
    if (data.ended) endFight();
    speed = data.speed ?? speed;
    savePlace();
    KEYS[data.key]?.();
  });
  addEventListener("resize", fitBracket);
  one("#next").addEventListener("click", advance);
  one("#back").addEventListener("click", back);
  one("#skip").addEventListener("click", () => {
    go(steps.findIndex((step, index) => index > place && step.fight === undefined));
    one("#next").focus();
  });
  one("#full").hidden = !document.fullscreenEnabled;
  one("#full").addEventListener("click", () => {
    toggleFullScreen();
    one("#next").focus();
  });
  go(parseInt(location.hash.slice(1)) || 0);
})();
