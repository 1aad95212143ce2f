import type { Config } from "../../panel/config.js";
import type { Change } from "./change.js";

/** Reads the range that a push would send, or `base..HEAD`. HEAD is read once, so a later commit cannot join it. */
export async function readChange(_root: string, _config: Config, _base?: string): Promise<Change> {
  throw new Error("not built");
}
