import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { DelphiInputError } from "../errors.js";
import { decisionOn } from "../protocol/accepted.js";
import { wordingsOf } from "../protocol/finding.js";
import type { Decision, Finding, Wording } from "../protocol/types.js";
import { readDecisionsFile, withEntries } from "../subject/decisions.js";
import { fold } from "../subject/fold.js";
import { writeAtomic } from "../system/atomic.js";
import { DECISIONS_FILE } from "../system/project.js";

/** The quote as the file has it. A seat may have shortened it, or copied a diff's marks with it. */
function quoteInFile({ quote, excerpt, line, file }: Wording, isDiff: boolean): string | undefined {
  const rows = excerpt.filter((row) => row.quoted && row.line !== null);
  const text = rows.map((row) => row.text.slice(isDiff ? 1 : 0)).join("\n");
  if (!file || line === null || !text.trim()) return undefined;
  return quote && fold(text).includes(fold(quote)) ? quote : text.trim();
}

/** An entry for each wording that stands in a file. */
function entriesOf(finding: Finding, isDiff: boolean, { kind, reason }: Pick<Decision, "kind" | "reason">): Decision[] {
  const entries = wordingsOf(finding).flatMap((wording) => {
    const quote = quoteInFile(wording, isDiff);
    return quote ? { kind, file: wording.file, quote, title: wording.title, severity: finding.severity, reason } : [];
  });
  if (entries.length > 0) return entries;
  throw new DelphiInputError(
    `${finding.id} quotes no text that stands in a file, so a decision on it could never lapse. Nothing was waived. Leave --remember out.`,
  );
}

/** Checks that these findings can go into the team's decisions, and gives the step that writes them. */
export async function remembering(
  root: string,
  findings: Finding[],
  isDiff: boolean,
  decision: Pick<Decision, "kind" | "reason">,
): Promise<() => Promise<void>> {
  const entries = findings.flatMap((finding) => entriesOf(finding, isDiff, decision));
  const path = join(root, DECISIONS_FILE);
  const written = () =>
    withEntries(readDecisionsFile(root), entries, (entry, added) => decisionOn(added, [entry]) !== undefined);
  await written();
  return async () => writeAtomic(existsSync(path) ? realpathSync(path) : path, await written());
}
