import { Console } from "node:console";
import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { toolServer } from "../mcp/server.js";
import { extendPath } from "../setup/programs.js";

/** Serves the tool on stdin and stdout, until the host closes either. */
export async function mcpCommand(): Promise<number> {
  // stdout carries the protocol, so a library's stray line must not land there.
  globalThis.console = new Console(process.stderr);
  extendPath(process.env);
  const shutdown = new AbortController();
  const ended = once(shutdown.signal, "abort");
  const end = () => shutdown.abort();
  const server = toolServer(shutdown.signal);
  server.onclose = end;
  process.stdin.on("end", end).on("close", end);
  process.stdout.on("error", end);
  await server.connect(new StdioServerTransport());
  await ended;
  await server.close();
  return 0;
}
