import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isObject, parsed, type Turn } from "@xp-gate/core";
import {
  type AgentCli,
  type Failure,
  type Job,
  type Listener,
  LONGEST_RESULT,
  type Run,
  SERVER_NAME,
  TOOL_TIMEOUT_SECONDS,
} from "./agent-cli.js";
import { resetsAt } from "./faults.js";

interface ApiUsage {
  input_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
  output_tokens?: number;
}

interface ApiMessage {
  id: string;
  model: string;
  content: { type: string; text?: string }[];
  stop_reason?: string;
  usage?: ApiUsage;
}

type ClaudeEvent =
  | { type: "system"; subtype: string; tools?: string[]; attempt?: number }
  | { type: "assistant"; message: ApiMessage; error?: string }
  | {
      type: "stream_event";
      event: { type: string; message?: ApiMessage; delta?: { stop_reason?: string }; usage?: ApiUsage };
    }
  | { type: "rate_limit_event"; rate_limit_info: { status: string; resetsAt?: number; isUsingOverage?: boolean } }
  | { type: "result"; is_error: boolean; result?: string; errors?: string[]; api_error_status?: number };

function turnOf(
  { model, usage = {}, stop_reason }: ApiMessage,
  isPrepaid: boolean,
): Pick<Turn, "model" | "usage" | "cutOff"> {
  const cachedTokens = usage.cache_read_input_tokens ?? 0;
  const cacheWriteTokens = usage.cache_creation_input_tokens ?? 0;
  const inputTokens = (usage.input_tokens ?? 0) + cachedTokens + cacheWriteTokens;
  const outputTokens = usage.output_tokens ?? 0;
  return {
    model,
    usage: { inputTokens, cachedTokens, cacheWriteTokens, outputTokens, ...(isPrepaid && { cost: 0 }) },
    cutOff: stop_reason === "max_tokens",
  };
}

function eventReader({ toolNames, account }: Job, listener: Listener): Pick<Run, "onEvent" | "hasReachedCall"> {
  const ours = toolNames.map((name) => `mcp__${SERVER_NAME}__${name}`);
  /** Each block of a message is an event. The message is over when the next begins, since its calls run until then. */
  let open: ApiMessage | undefined;
  let planLimit: Failure["planLimit"];
  let isLoggedOut = false;
  let isPastPlan = false;
  const endTurn = () => {
    if (open) listener.turn(turnOf(open, Boolean(account.isOnPlan) && !isPastPlan));
    open = undefined;
  };
  let callsSeen = 0;
  const onEvent = (given: unknown) => {
    const event = given as ClaudeEvent | undefined;
    if (event?.type === "system" && event.subtype === "init") {
      const { tools = [] } = event;
      const foreign = tools.filter((name) => !ours.includes(name));
      if (foreign.length > 0) listener.foreignTools(foreign);
      if (tools.length < ours.length) listener.failure({ message: "it did not load our tools" });
    } else if (event?.type === "system" && event.subtype === "api_retry") {
      listener.status(`retry ${event.attempt}`);
    } else if (event?.type === "assistant") {
      isLoggedOut = event.error === "authentication_failed";
      // Claude Code's own notices come as messages of this model.
      if (event.message.model === "<synthetic>") return;
      if (event.message.id !== open?.id) endTurn();
      open ??= event.message;
      for (const { text } of event.message.content) if (text) listener.text(text);
      callsSeen += event.message.content.filter(({ type }) => type === "tool_use").length;
    } else if (event?.type === "stream_event" && event.event.type === "message_start") {
      endTurn();
      open = event.event.message;
    } else if (event?.type === "stream_event" && event.event.type === "message_delta" && open) {
      const counted = Object.entries(event.event.usage ?? {}).filter(([, count]) => count);
      open = { ...open, ...event.event.delta, usage: { ...open.usage, ...Object.fromEntries(counted) } };
    } else if (event?.type === "rate_limit_event") {
      const { status, resetsAt: time, isUsingOverage = false } = event.rate_limit_info;
      isPastPlan = isUsingOverage;
      planLimit = status === "rejected" && time && !isUsingOverage ? { resets: resetsAt(time) } : undefined;
    } else if (event?.type === "result") {
      endTurn();
      const message = event.result ?? event.errors?.join(" ") ?? "";
      if (event.is_error) listener.failure({ message, status: isLoggedOut ? 401 : event.api_error_status, planLimit });
    }
  };
  return { onEvent, hasReachedCall: (number) => callsSeen >= number };
}

export const claudeCode: AgentCli = {
  provider: "claude-code",
  title: "Claude Code",
  program: "claude",
  versions: ">=2.1.358",
  commands: { install: "npm install -g @anthropic-ai/claude-code@latest", login: "claude auth login" },
  modelIds: { pattern: /^\w[\w.-]*(?:\[1m\])?$/, example: "opus" },
  takesUnlistedModels: true,
  contextTokens: 200_000,

  isolate: (_folder, { CLAUDE_CONFIG_DIR, CLAUDE_CODE_OAUTH_TOKEN }) => ({
    CLAUDE_CONFIG_DIR,
    CLAUDE_CODE_OAUTH_TOKEN,
    // Without it, `@/any/path` in the subject sends that file, unmasked.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTO_COMPACT: "1",
    ENABLE_TOOL_SEARCH: "false",
    MAX_MCP_OUTPUT_TOKENS: String(LONGEST_RESULT),
    MCP_TOOL_TIMEOUT: String(TOOL_TIMEOUT_SECONDS * 1000),
  }),

  async account({ query }) {
    // Without the user's settings, as a seat runs: a token that is kept there is no login for it.
    const status = parsed((await query(["--setting-sources", "", "auth", "status"])).stdout);
    const { loggedIn, authMethod }: Record<string, unknown> = isObject(status) ? status : {};
    const isOnPlan = authMethod === "claude.ai" || authMethod === "oauth_token";
    return { isLoggedIn: loggedIn === true, isOnPlan, models: ["opus", "sonnet", "haiku"] };
  },

  start(job, listener) {
    const { folder, model, effort, systemFile, toolsUrl } = job;
    const servers = join(folder, "mcp.json");
    writeFileSync(servers, JSON.stringify({ mcpServers: { [SERVER_NAME]: { type: "http", url: toolsUrl } } }));
    return {
      args: [
        ...["--print", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
        ...["--system-prompt-file", systemFile, "--model", model],
        ...(effort ? ["--effort", effort === "none" ? "low" : effort] : []),
        ...["--tools", "", "--mcp-config", servers, "--strict-mcp-config", "--allowedTools", `mcp__${SERVER_NAME}`],
        ...["--permission-mode", "dontAsk", "--setting-sources", "", "--disable-slash-commands"],
        "--no-session-persistence",
      ],
      ...eventReader(job, listener),
    };
  },
};
