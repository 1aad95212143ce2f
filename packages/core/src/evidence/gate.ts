import { messageOf } from "../errors.js";
import { UnreadableStore } from "../store/paths.js";
import { plainLine } from "../system/plain.js";
import { DEFAULT_MODE, type Mode } from "../terms.js";

export type GateResult = { ok: true; warnings: string[] } | { ok: false; reason: string };

/** Why a gate is closed. Without a `remedy`, the user is shown the gate's usual one. */
export class Refusal extends Error {
  constructor(
    fault: string,
    readonly remedy?: string,
  ) {
    super(fault);
  }
}

/** Runs a check that gives its warnings or throws. Whatever it throws closes the gate, so no fault can open one. */
export function runCheck(usualRemedy: string, check: () => string[]): GateResult {
  try {
    return { ok: true, warnings: check().map((warning) => plainLine(warning)) };
  } catch (error) {
    // It names its own remedy.
    if (error instanceof UnreadableStore) return { ok: false, reason: plainLine(error.message) };
    const remedy = (error instanceof Refusal && error.remedy) || usualRemedy;
    return { ok: false, reason: plainLine(`${messageOf(error).replace(/\.$/, "")}. ${remedy}`) };
  }
}

/** What follows `xp-gate review` on a command line. */
export function reviewArguments(mode: Mode, words: string[]): string {
  const quoted = (word: string) => (/^[\w./\u3001-\uffff-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return [...(mode === DEFAULT_MODE ? [] : ["--mode", mode]), ...words].map(quoted).join(" ");
}

/** Names the command and the slash command alike, because some panels can be reached only from inside a coding agent. */
export function howToReview(mode: Mode, ...words: string[]): string {
  const rest = reviewArguments(mode, words);
  return `Run \`xp-gate review ${rest}\`, or \`/delphi-review ${rest}\` in your coding agent.`;
}

/** So that a command line does not take a file's name for a flag. */
export const fileArgument = (path: string): string => path.replace(/^-/, "./-");

/** A commit as messages name it. */
export const shortCommit = (commit: string | null): string => commit?.slice(0, 12) ?? "no commit";
