import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { type Tool, type ToolCall, VERSION } from "@xp-gate/core";
import { LONGEST_RESULT, SERVER_NAME } from "./agent-cli.js";

export interface ToolServer {
  url: string;
  /** Whether the CLI has asked for the tools. One that could not would review without them, and say nothing. */
  wasListed(): boolean;
  close(): void;
}

/** Serves a seat's tools over MCP, on loopback, at a path that only its CLI is told. */
export async function serveTools(tools: Tool[], runTool: (call: ToolCall) => Promise<string>): Promise<ToolServer> {
  const path = `/${randomUUID()}`;
  let wasListed = false;

  function mcpServer(): Server {
    const server = new Server({ name: SERVER_NAME, version: VERSION }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => {
      wasListed = true;
      return {
        tools: tools.map(({ name, description, parameters }) => ({
          name,
          description,
          inputSchema: { ...parameters, type: "object" as const },
          annotations: { readOnlyHint: true },
          _meta: { "anthropic/maxResultSizeChars": LONGEST_RESULT },
        })),
      };
    });
    server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
      const call = { id: randomUUID(), name: params.name, arguments: JSON.stringify(params.arguments ?? {}) };
      return { content: [{ type: "text", text: await runTool(call) }] };
    });
    return server;
  }

  const http = createServer((request, response) => {
    if (request.url !== path) return response.writeHead(404).end();
    if (request.method !== "POST") return response.writeHead(405).end();
    // With no sessions, the SDK wants a server and a transport for each request.
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
    return mcpServer()
      .connect(transport)
      .then(() => transport.handleRequest(request, response))
      .catch(() => response.destroy());
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}${path}`,
    wasListed: () => wasListed,
    close() {
      http.close().closeAllConnections();
    },
  };
}
