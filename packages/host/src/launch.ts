import type { Deployment, Site } from "./host.js";

/** The name under which hosts list the MCP server. */
export const SERVER = "xp-gate";

/** One word of a shell command. On Windows a hook runs in Git Bash or in cmd, and this form suits both. */
export function shellWord(word: string): string {
  if (/^[\w./-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word.replaceAll("\\", "/")}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** `xp-gate mcp` among the `mcpServers` of a host's config. */
export function serverEntry(site: Site, path: string, extraEnv: Record<string, string> = {}): Deployment {
  const [command, ...args] = site.command;
  const env = { ...site.serverEnv, ...extraEnv };
  const value = { command, args: [...args, "mcp"], ...(Object.keys(env).length > 0 && { env }) };
  return { kind: "key", path, key: ["mcpServers", SERVER], value, starts: "server" };
}

/** The edit guard among the hooks of a host that follows Claude Code's format. `tools` adds its own editing tools. */
export function guardEntry(site: Site, path: string, tools: string[] = []): Deployment {
  const command = [...site.command, "hook", "pre-tool-use"].map(shellWord).join(" ");
  const matcher = ["Write", "Edit", "MultiEdit", "NotebookEdit", ...tools].join("|");
  const value = { matcher, hooks: [{ type: "command", command }] };
  const marks = ["xp-gate", "pre-tool-use"];
  return { kind: "item", path, key: ["hooks", "PreToolUse"], value, marks, starts: "guard" };
}
