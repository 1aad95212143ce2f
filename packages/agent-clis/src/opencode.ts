import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type AgentCli,
  type Listener,
  LONGEST_RESULT,
  type Run,
  SERVER_NAME,
  TOOL_TIMEOUT_SECONDS,
} from "./agent-cli.js";
import { homeOf } from "./sandbox.js";

interface Tokens {
  input: number;
  output: number;
  reasoning: number;
  cache: { read: number; write: number };
}

type OpenCodeEvent =
  | { type: "text"; part: { text: string } }
  | { type: "tool_use"; part: { tool: string; state: { status: string } } }
  | { type: "step_finish"; part: { reason: string; tokens: Tokens; cost?: number } }
  | { type: "error"; error: { name: string; data?: { message?: string; statusCode?: number } } };

const AGENT = "xp-gate-seat";

/**
 * Whatever its flags say, OpenCode runs the plugins of every folder above its own, such as a shared /tmp, up to the top
 * of a repository. This is the least that git takes for one.
 */
function makeRepository(folder: string): void {
  for (const name of ["objects", "refs"]) mkdirSync(join(folder, ".git", name), { recursive: true });
  writeFileSync(join(folder, ".git", "HEAD"), "ref: refs/heads/main\n");
}

function readEvent(event: OpenCodeEvent | undefined, listener: Listener): void {
  if (event?.type === "text") listener.text(event.part.text);
  if (event?.type === "tool_use") {
    const { tool, state } = event.part;
    // A call of a tool that does not exist ends as `invalid`, or as an error.
    const hasRun = state.status === "completed" && tool !== "invalid";
    if (hasRun && !tool.startsWith(`${SERVER_NAME}_`)) listener.foreignTools([tool]);
  }
  if (event?.type === "step_finish") {
    const { input, output, reasoning, cache } = event.part.tokens;
    const inputTokens = input + cache.read + cache.write;
    const usage = { cachedTokens: cache.read, cacheWriteTokens: cache.write, outputTokens: output + reasoning };
    // Its events name no model.
    listener.turn({
      model: null,
      usage: { inputTokens, ...usage, cost: event.part.cost },
      cutOff: event.part.reason !== "stop" && event.part.reason !== "tool-calls",
    });
  }
  if (event?.type === "error") {
    const { name, data = {} } = event.error;
    const status = name === "ProviderAuthError" ? 401 : data.statusCode;
    listener.failure({ message: `${name}: ${data.message ?? ""}`, status });
  }
}

/** At a limit OpenCode waits for as long as the vendor asks, with no event. Only its log has the vendor's words. */
function readLogLine(line: string, listener: Listener): void {
  const message = /message="stream error".* error\.error="(?:\w+: )?(.*?)(?<!\\)"/.exec(line)?.[1];
  if (message === undefined) return;
  if (/usage limit|quota|使用上限|额度/i.test(message)) {
    listener.failure({ message, planLimit: { resets: /(?:resets?|try again) ((?:at|in|on) .+)/i.exec(message)?.[1] } });
  }
  if (/too many requests|rate.?limit/i.test(message)) listener.failure({ message, status: 429 });
  listener.status("a request failed");
}

/** Its events can lag behind its calls, but its log says at once how many turns have ended. */
function reader(listener: Listener): Pick<Run, "onEvent" | "onLogLine" | "hasReachedCall"> {
  let turnsEnded = 0;
  let turnsReported = 0;
  return {
    onEvent(given) {
      const event = given as OpenCodeEvent | undefined;
      if (event?.type === "step_finish") turnsReported++;
      readEvent(event, listener);
    },
    onLogLine(line) {
      turnsEnded = Number(/message=loop .*step=(\d+)/.exec(line)?.[1] ?? turnsEnded);
      readLogLine(line, listener);
    },
    hasReachedCall: () => turnsReported >= turnsEnded,
  };
}

export const openCode: AgentCli = {
  provider: "opencode",
  title: "OpenCode",
  program: "opencode",
  versions: "^1.19.5",
  commands: { install: "npm install -g opencode-ai@1", login: "opencode auth login" },
  modelIds: { pattern: /^\w[\w.-]*\/[\w./:@~-]+$/, example: "deepseek/deepseek-v4-pro" },

  // Its logins are in the data folder. All that it would load as instructions is in the home and config folders.
  isolate(folder, env) {
    makeRepository(folder);
    return {
      HOME: folder,
      USERPROFILE: folder,
      XDG_DATA_HOME: env.XDG_DATA_HOME || join(homeOf(env), ".local", "share"),
      XDG_CACHE_HOME: env.XDG_CACHE_HOME || join(homeOf(env), ".cache"),
      OPENCODE_DB: ":memory:",
      OPENCODE_PURE: "1",
      OPENCODE_DISABLE_AUTOCOMPACT: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_CLAUDE_CODE: "1",
      OPENCODE_DISABLE_EXTERNAL_SKILLS: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_PROJECT_CONFIG: "1",
      // It would install its plugin library into each new config folder.
      npm_config_offline: "true",
    };
  },

  async account({ query }) {
    const listed = (await query(["models"])).stdout.split("\n").filter((id) => openCode.modelIds.pattern.test(id));
    // Its own free models are listed without any login, and nobody has agreed to send them a project.
    const isFree = (id: string) => /^opencode\/(?:.*-free|big-pickle)$/.test(id);
    return { isLoggedIn: !listed.every(isFree), models: listed.filter((id) => !isFree(id)) };
  },

  start({ model, effort, systemFile, toolsUrl }, listener) {
    const permission = { "*": "deny", [`${SERVER_NAME}_*`]: "allow" };
    const config = {
      share: "disabled",
      snapshot: false,
      tool_output: { max_lines: LONGEST_RESULT, max_bytes: LONGEST_RESULT },
      mcp: { [SERVER_NAME]: { type: "remote", url: toolsUrl, oauth: false, timeout: TOOL_TIMEOUT_SECONDS * 1000 } },
      // Also at the top, since an agent that fails to load is replaced by the default one.
      permission,
      agent: { [AGENT]: { mode: "primary", prompt: `{file:${systemFile}}`, permission } },
    };
    return {
      args: [
        ...["run", "--format", "json", "--agent", AGENT, "--title", AGENT, "--model", model],
        ...["--print-logs", "--log-level", "INFO"],
        ...(effort ? ["--variant", effort] : []),
      ],
      env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
      ...reader(listener),
    };
  },
};
