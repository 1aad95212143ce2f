import type { JsonSchema } from "@xp-gate/core";
import type { Spent } from "../child.js";

// What we use of OpenCode 2's plugin API. Its own types, `@opencode/plugin`, would bring 175 MB of packages.

interface ModelRef {
  providerID: string;
  id: string;
  variant?: string;
}

interface Rule {
  action: string;
  resource: string;
  effect: "allow" | "deny";
}

interface Agent {
  id: string;
  model?: ModelRef;
  system?: string;
  description?: string;
  mode: "subagent" | "primary" | "all";
  permissions: Rule[];
}

interface Settings {
  settings?: { baseURL?: unknown };
}

interface Model extends ModelRef, Settings {
  limit: { context: number; output: number };
  capabilities: { tools: boolean };
  variants?: { id: string }[];
}

interface Tool {
  name: string;
  description: string;
  input: JsonSchema;
  /** Without `codemode: false`, a model reaches the tool only from a script. */
  options: { codemode: false };
  execute(
    input: unknown,
    context: { sessionID: string; signal: AbortSignal; progress(metadata: object): Promise<void> },
  ): Promise<{ content: string; metadata?: object }>;
}

export type Content = { providerMetadata?: Record<string, unknown> } & (
  | { type: "text" | "reasoning"; text: string }
  | { type: "tool-call"; id: string; name: string; input: unknown }
  | { type: "tool-result"; id: string; name: string; result: { type: "text"; value: string } }
);

export interface RequestMessage {
  role: "user" | "assistant" | "tool";
  content: Content[];
}

/** A request that OpenCode is about to send. */
export interface Draft {
  sessionID: string;
  system: { type: "text"; text: string }[];
  messages: RequestMessage[];
  /** OpenCode knows a tool by its object, so it may stand under another name. */
  tools: Record<string, { description: string; input: JsonSchema }>;
  options: { maxTokens?: number };
}

export interface HostError {
  type: string;
  message: string;
  status?: number;
  retryAfterMs?: number;
}

export interface StoredMessage extends Spent {
  type: string;
  model?: ModelRef;
  content?: { type: string; text?: string }[];
  finish?: string;
  error?: HostError;
}

interface SessionHooks {
  context: Draft;
  compaction: Draft;
  generate: Draft;
  "model.request": { sessionID: string; headers: Record<string, string> };
  "http.response": { sessionID: string; response: Response };
  retry: { sessionID: string; error: HostError; decision: { retry: boolean } };
}

type Session = { sessionID: string };
type Transform<Editor> = (edit: (editor: Editor) => void) => Promise<unknown>;
type List<Item> = () => Promise<{ data: Item[] }>;

export interface Context {
  location: { directory: string };
  agent: { list: List<Agent>; transform: Transform<{ update(id: string, edit: (agent: Agent) => void): void }> };
  model: { list: List<Model> };
  provider: { list: List<{ id: string } & Settings> };
  tool: {
    transform: Transform<{ add(tool: Tool): void }>;
    hook(name: "execute.before", hook: (call: { tool: string; input: unknown }) => void): Promise<unknown>;
  };
  event: {
    subscribe(options: {
      types: string[];
      signal: AbortSignal;
    }): AsyncIterable<{ type: string; data: Partial<Session> & { delta?: string; error?: HostError } }>;
  };
  session: {
    hook<Name extends keyof SessionHooks>(name: Name, hook: (input: SessionHooks[Name]) => unknown): Promise<unknown>;
    create(input: {
      parentID: string;
      title: string;
      agent: string;
      model: ModelRef;
      permissions: Rule[];
    }): Promise<{ id: string }>;
    prompt(input: Session & { text: string }): Promise<unknown>;
    generate(input: Session & { prompt: string }): Promise<unknown>;
    wait(input: Session): Promise<unknown>;
    interrupt(input: Session): Promise<unknown>;
    context(input: Session): Promise<StoredMessage[]>;
  };
}

/** Permissions that allow these tools and no other. */
export const only = (tools: string[]): Rule[] => [
  { action: "*", resource: "*", effect: "deny" },
  ...tools.map((action): Rule => ({ action, resource: "*", effect: "allow" })),
];
