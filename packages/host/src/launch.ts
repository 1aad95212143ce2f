import type { Deployment, Site } from "./host.js";

/** The name under which hosts list the MCP server. */
export const SERVER = "xp-gate";

/** One word of a shell command. On Windows this form suits Git Bash and cmd, but not PowerShell. */
export function shellWord(word: string): string {
  if (/^[\w./-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word.replaceAll("\\", "/")}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** How a host starts `xp-gate mcp`. */
export function serverLaunch(site: Site, extraEnv: Record<string, string> = {}): object {
  const [command, ...args] = site.command;
  const env = { ...site.serverEnv, ...extraEnv };
  return { command, args: [...args, "mcp"], ...(Object.keys(env).length > 0 && { env }) };
}

/** That, among the `mcpServers` of a host's JSON config. */
export function serverEntry(site: Site, path: string, extraEnv?: Record<string, string>): Deployment {
  return { kind: "key", path, key: ["mcpServers", SERVER], value: serverLaunch(site, extraEnv), starts: "server" };
}

/** The tools that write, by Claude Code's names. */
const EDIT_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
const GUARD = ["hook", "pre-tool-use"];

function guardWith(hook: object, path: string, tools: string[]): Deployment & { kind: "item" } {
  const value = { matcher: tools.join("|"), hooks: [{ type: "command", ...hook }] };
  const marks = ["xp-gate", "pre-tool-use"];
  return { kind: "item", path, key: ["hooks", "PreToolUse"], value, marks, starts: "guard" };
}

/** The edit guard among hooks in Claude Code's format. With `args` no shell starts, so none can misread a path. */
export function guardEntry(site: Site, path: string): Deployment & { kind: "item" } {
  const [command, ...args] = site.command;
  return guardWith({ command, args: [...args, ...GUARD] }, path, EDIT_TOOLS);
}

/** The edit guard as a shell line, for a host that may ignore `args` and so start Node with no script. */
export function guardLine(site: Site, path: string, tools = EDIT_TOOLS): Deployment {
  return guardWith({ command: [...site.command, ...GUARD].map(shellWord).join(" ") }, path, tools);
}
