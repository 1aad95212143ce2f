import type { Effort, Turn } from "@xp-gate/core";

/** The name of our MCP server in a CLI's settings, from which the CLI makes the names of the tools. */
export const SERVER_NAME = "xp";

/** A result is cut to size before a CLI gets it, so each CLI's own limit is raised to this. */
export const LONGEST_RESULT = 500_000;

/** A look-up may have to wait for the budget, so no CLI may give up on it before the review's own time is up. */
export const TOOL_TIMEOUT_SECONDS = 3600;

/** A CLI that is ready to start: in an empty folder, with no variable but the harmless ones and those of `isolate`. */
export interface Sandbox {
  /** Private, and deleted afterwards. */
  folder: string;
  /** Runs a command that calls no model. */
  query(args: string[]): Promise<{ code: number | null; stdout: string; lastLogLine: string }>;
}

export interface Account {
  isLoggedIn: boolean;
  /** The login is a subscription, on which a call costs nothing more. */
  isOnPlan?: boolean;
  /** As a seat's `model` names them, in the CLI's own order. */
  models: string[];
}

/** One run of a CLI as a seat. The prompt comes on its standard input. */
export interface Job<A extends Account = Account> {
  folder: string;
  account: A;
  model: string;
  effort?: Effort;
  /** The file that holds the system prompt. */
  systemFile: string;
  /** The address of our MCP server. It holds a secret, so it goes in no argument. */
  toolsUrl: string;
  toolNames: string[];
}

/** What a CLI's file makes of its events. Each function throws when the run must stop. */
export interface Listener {
  /** A piece of what the model says in the present turn. */
  text(text: string): void;
  /** A turn has ended, and its calls have been answered. */
  turn(turn: Pick<Turn, "model" | "usage" | "cutOff">): void;
  /** The CLI has, or has used, tools that we did not give it. */
  foreignTools(names: string[]): never;
  failure(failure: Failure): never;
  status(status: string): void;
}

export interface Failure {
  /** The CLI's or the vendor's words. */
  message: string;
  /** The HTTP status, if the CLI tells it. */
  status?: number;
  /** The plan's limit is reached. `resets` says when, in words that follow "It resets". */
  planLimit?: { resets?: string };
}

export interface Run {
  args: string[];
  env?: NodeJS.ProcessEnv;
  /** Takes each JSON object of the standard output. */
  onEvent(event: unknown): void;
  /** Takes each line of the standard error. */
  onLogLine?(line: string): void;
  /** Reports what the CLI has recorded elsewhere. It is called before each look-up, and at the end. */
  catchUp?(): void;
  /** False while the turns before the tool call with this number, from 1, are not all reported. */
  hasReachedCall?(number: number): boolean;
}

/** All that is particular to one agent CLI. */
export interface AgentCli<A extends Account = Account> {
  /** As a seat's `provider` names it. */
  provider: string;
  title: string;
  /** Looked for on PATH. No config can name another. */
  program: string;
  /** The versions whose isolation we can count on, as a semver range. */
  versions: string;
  /** Commands for the user. */
  commands: { install: string; login: string };
  /** What a model's id must look like, and an example. */
  modelIds: { pattern: RegExp; example: string };
  /** True when the CLI takes ids that `account` does not list. */
  takesUnlistedModels?: boolean;
  contextTokens?: number;
  /** The variables that let the CLI find the user's login and nothing else of the user's. It may write in `folder`. */
  isolate(folder: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  /** Asks the CLI itself, so that no login is read here. */
  account(sandbox: Sandbox): Promise<A>;
  start(job: Job<A>, listener: Listener): Run;
}
