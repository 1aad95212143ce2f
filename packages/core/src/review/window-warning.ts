import { promptRoom, type Seat } from "../models/model.js";
import { WORDS } from "../report/words/words.js";
import { plainLine } from "../system/plain.js";
import type { OpenReview } from "./open.js";

/** Says so when the subject is split to fit a server's window that is smaller than the config's or the default. */
export function windowWarnings(configured: Seat[], real: Seat[], { record, schedule }: OpenReview): string[] {
  const words = WORDS[record.language];
  const [smallest] = real.toSorted((a, b) => promptRoom(a) - promptRoom(b));
  const parts = schedule.parts.length;
  if (!smallest || parts < 2 || configured.some((seat) => seat.contextTokens <= smallest.contextTokens)) return [];
  return [words.smallWindow(plainLine(smallest.model, 100), smallest.contextTokens, parts, parts * real.length)];
}
