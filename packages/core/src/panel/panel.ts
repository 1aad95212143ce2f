import type { Config } from "./config.js";
import type { ModelSource, Seat } from "./expert.js";

export interface PanelRequest {
  profile?: string;
  /** With `models`: one endpoint for all three seats, its key from `DELPHI_API_KEY`. */
  baseUrl?: string;
  models?: string[];
  /** Seat the panel of the source named `embedded`. */
  embedded?: boolean;
}

export interface PanelOptions {
  env: NodeJS.ProcessEnv;
  sources: ModelSource[];
  /** Asks the user a yes-or-no question. Absent where there is no terminal. */
  confirm?: (question: string) => Promise<boolean>;
  /** No call will be made, so keys need not be present. */
  dryRun?: boolean;
}

export interface Panel {
  /** In the order of `ROLES`. */
  seats: [Seat, Seat, Seat];
  warnings: string[];
}

export async function seatPanel(_config: Config, _request: PanelRequest, _options: PanelOptions): Promise<Panel> {
  throw new Error("not built");
}
