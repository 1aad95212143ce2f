import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { nearestEffort, parsed, SeatError } from "@xp-gate/core";
import {
  type Account,
  type AgentCli,
  type Failure,
  type Job,
  type Listener,
  LONGEST_RESULT,
  type Run,
  SERVER_NAME,
  TOOL_TIMEOUT_SECONDS,
} from "./agent-cli.js";
import { homeOf } from "./sandbox.js";

interface CatalogEntry {
  slug: string;
  visibility: string;
  priority: number;
  supported_reasoning_levels: { effort: string }[];
}

interface CodexAccount extends Account {
  catalog: CatalogEntry[];
}

interface CodexEvent {
  type: string;
  item?: { type: string; server?: string; tool?: string; message?: string };
  error?: { message: string };
}

interface DeclaredTool {
  type: string;
  name?: string;
  tools?: DeclaredTool[];
}

interface TokenUsage {
  input_tokens: number;
  cached_input_tokens: number;
  cache_write_input_tokens?: number;
  output_tokens: number;
}

/** The part of a line of the session's log that concerns us. */
interface Logged {
  type?: string;
  role?: string;
  content?: { text?: string }[];
  tools?: DeclaredTool[];
  info?: { last_token_usage: TokenUsage; total_token_usage: TokenUsage } | null;
}

/** No setting removes these. They reach only our server, which has no resources. */
const RESOURCE_TOOLS = ["list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"];
const PLAIN_ITEMS = ["agent_message", "reasoning", "error"];

/**
 * A model's entry decides some of its tools, whatever the config says. `apply_patch` must go even when read-only: its
 * errors tell whether a guessed line is in a file.
 */
const NO_BUILT_IN_TOOLS = {
  tool_mode: "direct",
  apply_patch_tool_type: null,
  multi_agent_version: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

const FEATURES_OFF = [
  ...["shell_tool", "view_image", "hooks", "apps", "plugins", "image_generation", "goals", "sleep_tool"],
  "unbounded_connection_retries",
];

function writeSettings({ folder, account, model, effort, systemFile, toolsUrl }: Job<CodexAccount>): void {
  const entry = account.catalog.find(({ slug }) => slug === model) as CatalogEntry;
  const efforts = entry.supported_reasoning_levels.map((level) => level.effort);
  const catalog = join(folder, "catalog.json");
  writeFileSync(catalog, JSON.stringify({ models: [{ ...entry, ...NO_BUILT_IN_TOOLS }] }));
  const settings = {
    model,
    model_instructions_file: systemFile,
    model_catalog_json: catalog,
    model_reasoning_effort: nearestEffort(effort, efforts),
    approval_policy: "never",
    web_search: "disabled",
    project_doc_max_bytes: 0,
    project_root_markers: [],
    include_environment_context: false,
    include_permissions_instructions: false,
    tool_output_token_limit: LONGEST_RESULT,
    "skills.include_instructions": false,
    "skills.bundled.enabled": false,
    "agents.enabled": false,
    "analytics.enabled": false,
    "tools.experimental_request_user_input.enabled": false,
    ...Object.fromEntries(FEATURES_OFF.map((name) => [`features.${name}`, false])),
    [`mcp_servers.${SERVER_NAME}.url`]: toolsUrl,
    [`mcp_servers.${SERVER_NAME}.required`]: true,
    [`mcp_servers.${SERVER_NAME}.default_tools_approval_mode`]: "approve",
    [`mcp_servers.${SERVER_NAME}.tool_timeout_sec`]: TOOL_TIMEOUT_SECONDS,
  };
  // JSON's strings, numbers and lists are TOML's too.
  const lines = Object.entries(settings).flatMap(([key, value]) =>
    value === undefined ? [] : `${key} = ${JSON.stringify(value)}\n`,
  );
  writeFileSync(join(folder, "config.toml"), lines.join(""));
}

function failureOf(message: string): Failure {
  if (/usage limit/i.test(message)) return { message, planLimit: { resets: /try again (.+)/i.exec(message)?.[1] } };
  const isLoggedOut = /(?:sign|log) in again/i.test(message);
  return { message, status: isLoggedOut ? 401 : Number(/status:? (\d{3})/.exec(message)?.[1]) };
}

/** The whole lines of the session's log so far. */
function sessionLog(folder: string): Logged[] {
  const sessions = join(folder, "sessions");
  const names = existsSync(sessions) ? readdirSync(sessions, { recursive: true, encoding: "utf8" }) : [];
  const log = names.find((name) => name.endsWith(".jsonl"));
  const lines = log ? readFileSync(join(sessions, log), "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line) => (parsed(line) as { payload?: Logged } | undefined)?.payload ?? {});
}

const namesOf = (tools: DeclaredTool[]): string[] =>
  tools.flatMap((tool) => (tool.tools ? namesOf(tool.tools) : (tool.name ?? tool.type)));

/** The events tell of failures and rerouting. Only the session's log has the tools, and where each turn ends. */
function reader(
  { folder, toolNames, account }: Job,
  listener: Listener,
): Pick<Run, "onEvent" | "catchUp" | "hasReachedCall"> {
  const allowed = [...toolNames, ...RESOURCE_TOOLS];
  /** Codex names the model that answered only when it is not the one asked for. */
  let model: string | null = null;
  let linesRead = 0;
  let lastTotal = "";
  let callsLogged = 0;

  function take({ type, role, content = [], tools = [], info }: Logged): void {
    const foreign = namesOf(tools).filter((name) => !allowed.includes(name));
    if (foreign.length > 0) listener.foreignTools(foreign);
    if (type === "function_call") callsLogged++;
    if (type === "message" && role === "assistant") listener.text(content.map(({ text }) => text).join(""));
    // Codex repeats the last count whenever it reports the plan's limits.
    if (type !== "token_count" || !info || JSON.stringify(info.total_token_usage) === lastTotal) return;
    lastTotal = JSON.stringify(info.total_token_usage);
    const { input_tokens, cached_input_tokens, cache_write_input_tokens, output_tokens } = info.last_token_usage;
    const cache = { cachedTokens: cached_input_tokens, cacheWriteTokens: cache_write_input_tokens };
    listener.turn({
      model,
      usage: { inputTokens: input_tokens, outputTokens: output_tokens, ...cache, ...(account.isOnPlan && { cost: 0 }) },
      cutOff: false,
    });
  }

  function catchUp(): void {
    for (const logged of sessionLog(folder).slice(linesRead)) {
      linesRead++;
      take(logged);
    }
  }

  function onEvent(given: unknown): void {
    const { type, item, error } = (given ?? {}) as CodexEvent;
    if (type === "turn.failed") {
      catchUp();
      listener.failure(failureOf(error?.message ?? ""));
    }
    if (!item) return;
    model = /model rerouted: \S+ -> (\S+)/.exec(item.message ?? "")?.[1] ?? model;
    const isAllowed = PLAIN_ITEMS.includes(item.type) || allowed.includes(item.tool ?? "");
    if (!isAllowed) listener.foreignTools([item.tool ?? item.type]);
  }

  return { onEvent, catchUp, hasReachedCall: (number) => callsLogged >= number };
}

export const codex: AgentCli<CodexAccount> = {
  provider: "codex",
  title: "Codex",
  program: "codex",
  versions: ">=0.177.4",
  commands: { install: "npm install -g @openai/codex@latest", login: "codex login" },
  modelIds: { pattern: /^\w[\w.-]*$/, example: "gpt-5.5" },
  contextTokens: 250_000,

  // No flag keeps Codex from the user's AGENTS.md and skills, so it gets a home with only a link to the login.
  isolate(folder, env) {
    const login = resolve(env.CODEX_HOME || join(homeOf(env), ".codex"), "auth.json");
    if (existsSync(login)) symlinkSync(login, join(folder, "auth.json"));
    return { HOME: folder, USERPROFILE: folder, CODEX_HOME: folder, CODEX_CA_CERTIFICATE: env.CODEX_CA_CERTIFICATE };
  },

  async account({ query }) {
    const status = await query(["login", "status"]);
    if (status.code !== 0) {
      const fix =
        'If it keeps its login in a keyring, first set cli_auth_credentials_store = "file" in its config.toml';
      throw new SeatError("AUTH", `Codex is not logged in. Run \`codex login\`. ${fix}.`);
    }
    const { models: catalog } = JSON.parse((await query(["debug", "models"])).stdout) as { models: CatalogEntry[] };
    const listed = catalog.filter(({ visibility }) => visibility === "list").sort((a, b) => a.priority - b.priority);
    const isOnPlan = status.lastLogLine.includes("ChatGPT");
    return { isLoggedIn: true, isOnPlan, models: listed.map(({ slug }) => slug), catalog };
  },

  start(job, listener) {
    writeSettings(job);
    return {
      args: ["exec", "--json", "--strict-config", "--skip-git-repo-check", "--sandbox", "read-only", "-"],
      ...reader(job, listener),
    };
  },
};
