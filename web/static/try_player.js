// The frame in which a fight plays, and the ways to share that fight.
import { byId, say, urlOf } from "./dom.js";
import { download } from "./try_files.js";
import { device, onDevice } from "./try_host.js";

let playing = "";

/** @param {string} id @param {HTMLIFrameElement} player @param {string} [fileName] */
async function playOnDevice(id, player, fileName) {
  const own = await device();
  const replay = await own.replay(id);
  const fight = await own.open(replay);
  if (!player.isConnected) return;
  player.onload = () => fight.fill(player);
  player.src = urlOf(`${byId("bench").dataset.player}#now`);
  byId("save-html").onclick = () => download(`${fight.name}.html`, fight.html());
  byId("save-replay").onclick = () => download(fileName ?? `${fight.name}.json.gz`, replay);
}

/** @param {string} id a match's id, or empty for none @param {string} [fileName] given if the match is from a replay file that the player opened */
export function drawPlayer(id, fileName) {
  if (id === playing) return;
  playing = id;
  // Replace the iframe, since changing its URL would add to the browser's history.
  const player = /** @type {HTMLIFrameElement} */ (byId("player").cloneNode());
  player.removeAttribute("src");
  byId("player").replaceWith(player);
  byId("watching").hidden = !id;
  say("unplayable", "");
  if (id && onDevice) playOnDevice(id, player, fileName).catch((problem) => say("unplayable", problem.message));
  else if (id) {
    player.src = urlOf(`watch/${id}#now`);
    Object.assign(byId("link"), { href: urlOf(`matches/${id}`), textContent: urlOf(`matches/${id}`) });
  }
}
