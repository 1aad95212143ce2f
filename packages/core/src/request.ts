import type { Agents } from "./config/seating/agents.js";
import type { ModelSource } from "./models/source.js";
import type { Panel } from "./seat/panel.js";
import type { Level, Mode, Role } from "./terms.js";

/** What to review, and with whom. Each field is the `xp-gate review` flag of the same name. */
export interface ReviewRequest {
  /** Default: `design`. */
  mode?: Mode;
  files?: string[];
  text?: string;
  /** What the author changed, or says in reply, since the last verdict. */
  addressed?: string;
  /** @internal The origins of the blockers that `addressed` is about. On unchanged text the others keep their votes. */
  addressedTo?: string[];
  maxRounds?: number;
  level?: Level | "轻量" | "标准" | "复杂";
  base?: string;
  /** Walk through the range together with the staged work. Like the next three, it makes `code-walkthrough` the default mode. */
  staged?: boolean;
  /** The same with all uncommitted work, untracked files too. */
  uncommitted?: boolean;
  /** Another branch or commit, which need not be checked out. */
  head?: string;
  /** The number of a pull or merge request, which is fetched. */
  pr?: number;
  context?: string | string[];
  findings?: string | string[];
  config?: string;
  profile?: string;
  baseUrl?: string;
  models?: string[];
  embedded?: boolean;
  /** Three small local models, to see a review work. It opens and shuts no gate. */
  trial?: boolean;
  /** The most tokens that this run may spend. */
  budget?: number;
  /** The review to carry on: `--continue`. */
  reviewId?: string;
  fresh?: boolean;
  /** The next step tells an agent to fix upheld blockers in its own code without asking. Default: the config's `fix`. */
  fix?: boolean;
  /** Where paths start and the project is looked for. Default: the working directory. */
  cwd?: string;
  /** Default: true. A rejection takes an earlier approval back either way. */
  writeEvidence?: boolean;
}

export type ProgressEvent =
  | { type: "round"; round: number; calls: number }
  | { type: "specification" }
  /** A seat's share of the present round. `tokens` counts its output so far. */
  | { type: "seat"; role: Role; model: string; state: "asking" | "answered" | "failed"; tokens: number; note?: string }
  | { type: "notice"; text: string };

export interface ReviewOptions {
  /** Stops the review, which then ends as `PROCESS_BLOCK` with its answers kept. */
  signal?: AbortSignal;
  onProgress?: (event: ProgressEvent) => void;
}

/** @internal What a front end adds to a review. */
export interface FrontEnd extends ReviewOptions {
  /** They are closed when the review ends. */
  sources?: ModelSource[];
  /** Where a seat that names a host's agent finds its model. */
  agents?: Agents;
  /** A panel that is already seated, in place of the config's. */
  panel?: Panel;
  /** Stops the review like `signal`, but only after the calls in flight have been answered and stored. */
  drain?: AbortSignal;
  /** Default: the environment of this process. */
  env?: NodeJS.ProcessEnv;
  /** On what the front end has read itself, such as stdin. */
  warnings?: string[];
  /** Asks the user a yes-or-no question. Absent where there is no terminal. */
  confirm?: (question: string) => Promise<boolean>;
}
