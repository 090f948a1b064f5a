// Playback state: the position in the match, whether it is playing, and the mode (watch or inspect).
import { drawArena, hiddenMarks } from "./arena.js";
import { CHART_MARGIN, drawChart } from "./chart.js";
import { canvas, element, input } from "./dom.js";
import { clamp } from "./fight.js";
import { listMoments, showTick } from "./inspector.js";
import { drawOpening, showEnding, showPanels } from "./panels.js";
import { Stage } from "./stage.js";

const SECONDS_A_SENTENCE = 2;

export const calm = matchMedia("(prefers-reduced-motion)");

/** @param {string} hash */
function setUrl(hash) {
  try {
    if (location.hash !== hash) history.replaceState(null, "", hash || location.href.split("#")[0]);
  } catch {
    // Browsers limit how often replaceState may be called, and refuse it in a sandboxed frame.
  }
}

export class Player {
  /** @param {import("./fight.js").Fight} fight */
  constructor(fight) {
    this.fight = fight;
    this.position = 0;
    this.playing = this.inspecting = this.begun = false;
    /** The seconds left until the opening title card disappears. */
    this.opening = (element("#opening .prompt") ? 3.5 : 1.8) + SECONDS_A_SENTENCE * (fight.packed.terms.length - 1);
    this.frame = 0;
    /** A key for the state that was last rendered. The page's text is updated only when this key changes. */
    this.shown = "";
    /** Called each time that the result is shown. */
    this.told = () => {};
  }

  get over() {
    return this.begun && !this.playing && this.position >= (this.inspecting ? this.fight.length : this.fight.end);
  }

  showText() {
    const { fight, position, playing, inspecting, over } = this;
    element(".viewer").classList.toggle("inspecting", inspecting);
    element(".viewer").classList.toggle("over", over && !inspecting);
    element(".viewer").classList.toggle("paused", this.begun && !playing && !over && !inspecting);
    element("#opening").hidden = this.begun || inspecting;
    element(".viewer").classList.toggle("introducing", !this.begun && !inspecting);
    element("#result").hidden = !over || inspecting;
    element("#inspector").hidden = !inspecting;
    element("#inspect").setAttribute("aria-pressed", String(inspecting));
    element("#play").classList.toggle("playing", playing);
    element("#play").setAttribute("aria-label", playing ? "Pause" : "Play");
    showPanels(fight, this.begun ? position : -1, !playing);
    if (!this.begun) drawOpening(fight);
    if (over) showEnding(fight);
    if (inspecting) showTick(fight, fight.tickAt(position));
    element("#outcome").textContent = over ? `${fight.packed.ending.verdict}. ${fight.packed.ending.cause}` : "";
    input("seek").value = String(Math.ceil(position));
    input("seek").setAttribute("aria-valuetext", element("#tick").textContent ?? "");
    if (!inspecting || !playing) drawChart(canvas("chart"), fight, inspecting, Math.floor(position));
  }

  /** @param {boolean} [afresh] */
  render(afresh) {
    const { fight, position, playing, inspecting } = this;
    const state = [Math.floor(position), Math.ceil(position), playing, inspecting, this.begun].join();
    if (afresh || state !== this.shown) this.showText();
    if (afresh && inspecting) drawChart(canvas("chart"), fight, true, position);
    this.shown = state;
    const speed = playing && this.begun ? fight.speed(position, input("skip").checked) : 1;
    const [rings, follow] = [inspecting && input("rings").checked, input("follow").checked];
    const look = { rings, follow, hurried: speed > 1, marks: inspecting, calm: calm.matches, paused: !playing };
    const stage = new Stage(canvas("arena"), fight, position, look);
    drawArena(stage);
    const unseen = hiddenMarks(stage);
    Object.assign(element("#widen"), { hidden: unseen === 0, textContent: `Marks out of view: ${unseen}. Show all` });
    const share = Math.min(position / Math.max(fight.length, 1), 1);
    element("#cursor").style.left = `calc(${CHART_MARGIN - 1}px + (100% - ${2 * CHART_MARGIN}px) * ${share})`;
    Object.assign(element("#hurry"), { hidden: speed <= 1, textContent: `▸▸ ${speed}× no hits` });
  }

  /**
   * Moves to `position` and pauses.
   * @param {number} position
   */
  seek(position) {
    cancelAnimationFrame(this.frame);
    this.playing = false;
    this.begun = true;
    // In inspect mode, stop before the knockout's explosion, which would hide the last tick.
    this.position = position < this.fight.length ? Math.max(position, 0) : this.inspecting ? this.fight.length : this.fight.end;
    this.render();
    if (this.over) this.told();
  }

  /**
   * Like seek(), but also puts the tick in the URL, so that the link can be shared.
   * @param {number} position
   */
  stopAt(position) {
    this.seek(position);
    setUrl(this.inspecting || !this.over ? this.hash() : "");
  }

  hash() {
    const tick = this.fight.tickAt(this.position);
    return tick < 0 ? "" : `#t=${tick}`;
  }

  /** @param {number} before the time of the previous animation frame, in ms */
  animate(before) {
    this.frame = requestAnimationFrame((now) => {
      const seconds = (clamp(now - before, 0, 250) / 1000) * Number(input("speed").value);
      if (this.begun) this.position = this.fight.advance(this.position, seconds * this.fight.film.beatsASecond, input("skip").checked);
      else this.begun = (this.opening -= seconds) <= 0;
      if (this.begun && this.position >= (this.inspecting ? this.fight.length : this.fight.end)) {
        this.seek(this.position);
        return;
      }
      this.render();
      this.animate(now);
    });
  }

  play() {
    if (this.over) this.position = 0;
    this.playing = true;
    setUrl("");
    this.render();
    cancelAnimationFrame(this.frame);
    this.animate(performance.now());
  }

  toggle() {
    if (this.playing) this.stopAt(Math.ceil(this.position));
    else {
      this.begun = true;
      this.play();
    }
  }

  /** @param {boolean} inspecting */
  inspect(inspecting) {
    if (inspecting && !element("#last-tick").textContent) listMoments(this.fight, (tick) => this.showMoment(tick));
    this.inspecting = inspecting;
    if (inspecting || !this.playing) this.stopAt(Math.ceil(this.position));
    this.render(true);
    if (inspecting && parent === window) element(".frame").scrollIntoView({ block: "nearest" });
  }

  /** @param {number} tick */
  showMoment(tick) {
    this.stopAt(tick + 1);
    element("#panel-a").scrollIntoView({ block: "nearest" });
    // If the panel and the arena do not both fit in the window, the arena takes priority.
    element(".frame").scrollIntoView({ block: "nearest" });
  }
}
