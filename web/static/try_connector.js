// Shows the player's own address for a chat's connector, under which their limits are their own.
import { urlOf, byId } from "./dom.js";

byId("connecting").addEventListener("toggle", async () => {
  const response = await fetch(urlOf("api/connector")).catch(() => undefined);
  if (response?.ok) byId("connector").textContent = (await response.json()).url;
});
