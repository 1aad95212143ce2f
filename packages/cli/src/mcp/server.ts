import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import { VERSION } from "@xp-gate/core";
import { callTool, TOOL } from "@xp-gate/host";
import { departureOf } from "./departure.js";
import { sessionFolder } from "./session-folder.js";

/** Often enough to reset a host's idle timer while the models think. */
const HEARTBEAT_MS = 5_000;

/** The low-level server, because the high-level one would refuse arguments that the tool can make sense of. */
export function toolServer(shutdown: AbortSignal): Server {
  const server = new Server({ name: "xp-gate", version: VERSION }, { capabilities: { tools: {} } });

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [{ name: TOOL.name, title: "Delphi review", description: TOOL.description, inputSchema: TOOL.jsonSchema() }],
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    if (params.name !== TOOL.name) throw new McpError(ErrorCode.InvalidParams, `The only tool is ${TOOL.name}.`);
    const began = Date.now();
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const { verdict, text } = await callTool(params.arguments, {
      cwd: await sessionFolder(server),
      signal,
      shutdown,
      departure: () => departureOf(signal.reason, Date.now() - began),
      heartbeatMs: HEARTBEAT_MS,
      onProgress(message) {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress, message };
        sendNotification({ method: "notifications/progress", params }).catch(() => {});
      },
    });
    // No structuredContent: a host that finds it shows the model that in place of the text.
    return { content: [{ type: "text", text }], isError: verdict === "BLOCKED" };
  });

  return server;
}
