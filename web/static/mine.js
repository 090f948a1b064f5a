// The page that a pasted bot's private link opens. Here the player can rename, update, withdraw or erase the bot.
import { byId, make, urlOf } from "./dom.js";
import { askAbout, followEntry, own, ownedBots, privateLink, saveLinkAsFile } from "./keys.js";
import { download } from "./try_files.js";
import { post } from "./try_host.js";

const STATES = {
  ranked: "It is on the ladder.",
  withdrawn: "It is withdrawn. Its page and its fights stay.",
  retired: "The operator has retired it.",
  erased: "The bot has been removed from every page, and its name, idea, code and prints are being erased. Its opponents keep their results.",
};

class Panel {
  /** @param {import("./keys.js").Owned} owned */
  constructor({ key, name, isUnsaved }) {
    this.key = key;
    this.name = name;
    this.root = /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (byId("panel")).content.firstElementChild?.cloneNode(true));
    this.part("title").textContent = name;
    this.on("naming", "submit", () => this.send(Object.fromEntries(new FormData(this.part("naming")))));
    this.on("version", "submit", () => this.send(Object.fromEntries(new FormData(this.part("version")))));
    this.on("restore", "click", () => this.send({}));
    this.on("withdraw", "click", () => this.ask("withdraw"));
    this.on("erase", "click", async () => confirm(`Erase “${this.name}” for good? That cannot be undone.`) && this.ask("erase"));
    this.on("copy", "click", () => this.copyLink());
    this.on("save-link", "click", async () => (saveLinkAsFile({ key, name: this.name }), this.markSaved()));
    this.part("unsaved").hidden = !isUnsaved;
    this.on("forget", "click", async () => {
      if (!confirm(`Forget the private link of “${this.name}” in this browser? Without a copy of it, you cannot change that bot again.`)) return;
      own(key, null);
      location.reload();
    });
    byId("bench").append(this.root);
    this.attempt(() => this.ask("show"));
  }

  /** @param {string} name */
  part(name) {
    return /** @type {HTMLFormElement} */ (this.root.querySelector(`[data-part=${name}]`));
  }

  /** @param {() => Promise<unknown>} action */
  async attempt(action) {
    this.root.inert = this.part("refusal").hidden = true;
    await action().catch((problem) => {
      this.part("state").textContent = "";
      Object.assign(this.part("refusal"), { textContent: problem.message, hidden: false });
    });
    this.root.inert = false;
  }

  /** @param {string} name @param {string} type @param {() => Promise<unknown>} action */
  on(name, type, action) {
    this.part(name).addEventListener(type, (event) => {
      event.preventDefault();
      this.attempt(action);
    });
  }

  /** Copies the private link. Also shows it, so that the player can select it if the clipboard is refused. */
  async copyLink() {
    Object.assign(this.part("link"), { textContent: privateLink(this.key), hidden: false });
    await navigator.clipboard?.writeText(privateLink(this.key)).then(() => (this.part("copy").textContent = "Copied"), () => {});
    this.markSaved();
  }

  markSaved() {
    own(this.key, { isUnsaved: false });
    this.part("unsaved").hidden = true;
  }

  /** @param {{number: number, added_at: string, current: boolean}} version */
  versionRow({ number, added_at, current }) {
    const fetchCode = async () => (await post("mine", { key: this.key, action: "code", version: number })).code;
    const save = async () => download("bot.py", await fetchCode());
    const goBack = async () => confirm(`Put version ${number} of “${this.name}” back on the ladder?`) && this.send({ code: await fetchCode(), verbatim: true });
    const button = (/** @type {string} */ label, /** @type {() => Promise<unknown>} */ action) => make("button", { className: "plain", onclick: () => this.attempt(action) }, label);
    const actions = [button("Download", save), current ? make("span", { className: "dim" }, "current") : button("Go back to it", goBack)];
    return make("tr", {}, make("td", {}, `Version ${number}`, make("small", {}, added_at.slice(0, 10))), make("td", {}, ...actions));
  }

  /** @param {string} action */
  async ask(action) {
    const { state, bot, versions } = await askAbout(this.key, action);
    const rank = bot?.standing ? ` Version ${bot.version} is ranked ${bot.standing.rank}.` : "";
    this.part("state").textContent = STATES[/** @type {keyof STATES} */ (state)] + rank;
    const shown = { controls: bot, withdraw: state === "ranked", restore: state === "withdrawn", keyed: state !== "erased", forget: state !== "erased" };
    for (const [name, isShown] of Object.entries(shown)) this.part(name).hidden = !isShown;
    this.part("naming").hidden = state !== "ranked";
    if (!bot) return this.part("title").removeAttribute("href");
    this.name = bot.name;
    this.part("try")?.setAttribute("href", urlOf(`try?bot=${bot.id}`));
    this.part("versions").replaceChildren(...versions.map((/** @type {any} */ version) => this.versionRow(version)));
    Object.assign(this.part("title"), { textContent: bot.label, href: urlOf(`bots/${bot.id}`) });
    for (const name of ["name", "llm"]) Object(this.part("naming").elements.namedItem(name)).value = bot[name];
  }

  /** @param {object} fields */
  async send(fields) {
    const job = await followEntry(await post("bots", { ...fields, key: this.key }), (words) => (this.part("state").textContent = words));
    if (job.error) throw new Error(job.error);
    this.part("version").reset();
    await this.ask("show");
  }
}

/** Stores the key from the URL's hash, and removes it from the URL so that it is not shared or bookmarked by accident. */
function takeLink() {
  const key = location.hash.slice(1).trim().toLowerCase();
  history.replaceState(null, "", location.pathname);
  if (key) own(key, { isUnsaved: false });
}

takeLink();
addEventListener("hashchange", () => location.reload());
byId("none").hidden = ownedBots().map((owned) => new Panel(owned)).length > 0;
