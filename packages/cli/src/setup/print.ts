import { homedir } from "node:os";
import { join, relative } from "node:path";
import { isInside, plainLine } from "@xp-gate/core";
import type { Check } from "@xp-gate/host";
import type { Outcome } from "./deploy.js";

/** A path as the user would type it. */
export function shown(path: string): string {
  const [cwd, home] = [process.cwd(), homedir()];
  if (isInside(cwd, path) && !isInside(cwd, home)) return relative(cwd, path);
  return isInside(home, path) ? join("~", relative(home, path)) : path;
}

function printLine(label: string, text: string): void {
  console.log(`  ${label.padEnd(8)}${plainLine(text)}`);
}

/** One line for each file, though a file may take several edits. */
export function printOutcomes(title: string, outcomes: Outcome[]): void {
  console.log(outcomes.length > 0 ? title : `${title}: up to date`);
  const lines = new Map<string, Outcome>();
  for (const outcome of outcomes) {
    const key = `${outcome.path}\0${outcome.why}`;
    if (!lines.has(key) || outcome.action === "removed") lines.set(key, outcome);
  }
  for (const { action, path, why } of lines.values()) printLine(action, why ? `${shown(path)}: ${why}.` : shown(path));
}

export function printChecks(checks: Check[]): void {
  for (const { status, text, fix } of checks) {
    for (const line of text.split("\n")) printLine(status === "fail" ? "FAIL" : status, line);
    if (fix) printLine("", `Fix: ${fix}`);
  }
}
