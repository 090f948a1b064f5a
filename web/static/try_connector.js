// Shows the URL of the arena's connector (its MCP server for chats). Each player gets a different URL, with its own rate limits.
import { urlOf, byId } from "./dom.js";

byId("connecting").addEventListener("toggle", async () => {
  const response = await fetch(urlOf("api/connector")).catch(() => undefined);
  if (response?.ok) byId("connector").textContent = (await response.json()).url;
});

// A hosted chat calls from its own servers, so it reaches only a public HTTPS address on the usual port.
const { protocol, port, hostname } = new URL(byId("connector").textContent ?? "", location.href);
const isPublic = protocol === "https:" && !port && !/^(localhost|127\.|\[::1\])/.test(hostname);
byId("connector-reach").textContent = isPublic
  ? "Hosted chats, such as Claude and ChatGPT, can use this address if it is reachable from the internet."
  : "Only a client on your own computer or network, such as Claude Code, can use this address. Hosted chats, such as Claude and ChatGPT, need a public HTTPS address on port 443.";
