// The frame in which a fight plays, and the ways to share that fight.
import { urlOf, byId, say } from "./dom.js";
import { download } from "./try_files.js";
import { device, onDevice } from "./try_host.js";

/** A new frame, since a change of address in the old one would fill the browser's history. @param {boolean} shown */
function freshPlayer(shown) {
  const player = /** @type {HTMLIFrameElement} */ (byId("player").cloneNode());
  player.removeAttribute("src");
  byId("player").replaceWith(player);
  byId("watching").hidden = !shown;
  return player;
}

/** @param {Awaited<ReturnType<Awaited<ReturnType<device>>["open"]>>} fight @param {Blob} replay @param {HTMLIFrameElement} player */
function showHere(fight, replay, player) {
  if (!player.isConnected) return;
  player.onload = () => fight.fill(player);
  player.src = urlOf(`${byId("bench").dataset.player}#now`);
  byId("save-html").onclick = () => download(`${fight.name}.html`, fight.html());
  byId("save-replay").onclick = () => download(replay instanceof File ? replay.name : `${fight.name}.json.gz`, replay);
}

/** @param {string} id a match's, or empty for none */
export async function playGame(id) {
  const player = freshPlayer(Boolean(id));
  if (!id) return;
  if (!onDevice) {
    player.src = urlOf(`watch/${id}#now`);
    Object.assign(byId("link"), { href: urlOf(`matches/${id}`), textContent: urlOf(`matches/${id}`) });
    return;
  }
  try {
    const own = await device();
    const replay = await own.replay(id);
    showHere(await own.open(replay), replay, player);
  } catch (problem) {
    say("notice", Object(problem).message);
  }
}

/** @param {File} file a replay */
export async function playFile(file) {
  const fight = await (await device()).open(file).catch((problem) => {
    throw new Error(`${file.name} is not a replay that can be shown: ${problem instanceof SyntaxError ? "it is not whole JSON" : problem.message}.`);
  });
  showHere(fight, file, freshPlayer(true));
  byId("watching").scrollIntoView({ block: "nearest" });
}
