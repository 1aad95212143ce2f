import { DelphiError, plainLine, projectRoot } from "@xp-gate/core";
import { Outage, type Publication, publish, renderSummary, reviewToPrint } from "@xp-gate/forges";
import { printJson } from "../terminal/output.js";

interface Flags {
  pr?: string;
  repo?: string;
  dryRun?: boolean;
  format: "text" | "json" | "markdown";
}

const VERBS = {
  post: { done: "Posted", planned: "Would post" },
  answer: { done: "Answered on", planned: "Would answer on" },
  ignore: { done: "Ignored a command on", planned: "Would ignore a command on" },
  edit: { done: "Edited", planned: "Would edit" },
  resolve: { done: "Resolved", planned: "Would resolve" },
  reopen: { done: "Reopened", planned: "Would reopen" },
};

function numberOf(pr: string): number {
  if (/^[#!]?[1-9]\d{0,8}$/.test(pr.trim())) return Number(pr.replace(/\D/g, ""));
  throw new DelphiError("DelphiUsageError", `--pr takes the request's number, such as 42, not "${pr}".`);
}

function printText({ review, url, steps, warnings }: Publication, dryRun = false): void {
  for (const warning of warnings) console.error(plainLine(`Warning: ${warning}`));
  for (const { action, subject, place, note, body } of steps) {
    const what = plainLine(
      `${subject === "summary" ? "the summary" : subject}${place ? ` at ${place}` : ""}${note ? ` (${note})` : ""}`,
    );
    // Part of a body may come from the forge, where anyone with the right can have edited it.
    const lines = body.split("\n").map((line) => `│ ${/^ */.exec(line)?.[0]}${plainLine(line)}`.trimEnd());
    const { done, planned } = VERBS[action];
    console.log(dryRun ? `${planned} ${what}:\n${lines.join("\n")}\n` : `${done} ${what}`);
  }
  const state = steps.length === 0 ? "is already on" : dryRun ? "was not posted on" : "is on";
  console.log(plainLine(`Review ${review} ${state} ${url ?? "any request"}`));
}

/** Posting a rejection is a success, so the exit code is never the verdict's. */
export async function publishCommand(id: string | undefined, { pr, repo, dryRun, format }: Flags): Promise<number> {
  const root = projectRoot(process.cwd());
  const number = pr === undefined ? undefined : numberOf(pr);
  if (format === "markdown") {
    const { record, warning } = reviewToPrint(root, id, number);
    if (warning) console.error(`Warning: ${warning}`);
    console.log(renderSummary(record));
    return 0;
  }
  const tell = (note: string) => console.error(plainLine(note));
  try {
    const publication = await publish({ root, env: process.env, id, number, repo, dryRun, tell });
    if (format === "json") printJson({ schema_version: 1, dry_run: Boolean(dryRun), ...publication });
    else printText(publication, dryRun);
    return 0;
  } catch (error) {
    if (!(error instanceof Outage)) throw error;
    const [code, message] = ["FORGE_UNAVAILABLE", `${error.message} Run it again later: nothing is posted twice.`];
    if (format === "json") printJson({ schema_version: 1, error: { code, message } });
    else tell(`${code}: ${message}`);
    return 3;
  }
}
