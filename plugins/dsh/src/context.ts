// The part of DSH that the plugin uses. It imports nothing from DSH: a name that a release drops would stop the boot.

export interface Execution {
  name: string;
  arguments?: Record<string, unknown>;
  signal: AbortSignal;
  agent?: { session: { header: { cwd?: string; version?: number } } };
}

export type Block =
  { type: "text" | "reasoning"; text: string } | { type: "tool-call"; id: string; name: string; arguments: string };

/** It belongs to the route's adapter, and holds more than this. */
export interface ReplayState {
  response?: { responseModel?: string };
}

type Chunk =
  | { type: "text-delta" | "reasoning-delta"; text: string }
  | { type: "tool-call-delta"; argumentsDelta: string }
  | { type: "block-end"; index: number; block: Block }
  | {
      type: "usage";
      usage: { inputTokens: number; outputTokens: number; cacheReadTokens?: number; cacheWriteTokens?: number };
    }
  | {
      type: "finish";
      reason: { kind: string; failure?: { code: string; message: string; providerRetryAfterMs?: number } };
      replayState?: ReplayState;
    };

export interface Llm {
  listProviders(): { id: string }[];
  listConfigurableProviders?(): { provider: string; settingsNs: string; settingsPath: string[] }[];
  resolveModelInfo(
    provider: string,
    model: string,
  ): Promise<{
    context?: { contextWindow: number };
    defaultMaxTokens?: number;
    reasoning?: { efforts: { id: string }[] };
  }>;
  stream(request: object): AsyncIterable<Chunk>;
}

/** Older and newer releases have different settings services, and this is the one way to read both. */
export interface Settings {
  describe(): { ns: string; value: unknown }[];
}

export interface Context {
  tools: { register(tool: object): void };
  get(service: "llm"): Llm | undefined;
  get(service: "settings"): Settings | undefined;
  inject(services: string[], apply: (context: Context) => void): void;
  on(event: "tools/pre-execute", hook: (execution: Execution, next: () => unknown) => unknown): void;
}
