// Calls tools through an official client: client.mjs REVISION URL. Each line of stdin is a tool's name
// and its arguments as JSON, or ["list"], and each line of stdout is the result or the error.
import { createInterface } from "node:readline";

async function connect(revision, url) {
  const about = { name: "botarena's tests", version: "1" };
  const isModern = revision === "2026-07-28";
  const { Client } = await import(isModern ? "@modelcontextprotocol/client" : "@modelcontextprotocol/sdk/client/index.js");
  const { StreamableHTTPClientTransport } = await import(isModern ? "@modelcontextprotocol/client" : "@modelcontextprotocol/sdk/client/streamableHttp.js");
  const client = new Client(about, isModern ? { versionNegotiation: { mode: { pin: revision } } } : {});
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  return client;
}

const client = await connect(...process.argv.slice(2));
for await (const line of createInterface({ input: process.stdin })) {
  const [name, given] = JSON.parse(line);
  const called = name === "list" ? client.listTools().then((list) => ({ ...list, instructions: client.getInstructions() })) : client.callTool({ name, arguments: given });
  console.log(JSON.stringify(await called.catch(({ code, message }) => ({ code, message }))));
}
await client.close();
