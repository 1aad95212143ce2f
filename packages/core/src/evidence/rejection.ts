import { readFileSync } from "node:fs";
import * as z from "zod/mini";
import { type DocketEntry, isDecided, readDocket, recordsPath } from "../store/docket.js";
import { git } from "../system/git.js";
import { plainLine } from "../system/plain.js";
import { emptyTree } from "../system/shown.js";
import { isRejection } from "../terms.js";
import { howToReview, Refusal } from "./gate.js";

const MOST_NAMED = 5;

/** The little of a record that a refusal shows. */
const Findings = z.object({
  findings: z.array(
    z.object({ id: z.string(), title: z.string(), file: z.string(), line: z.nullable(z.number()), status: z.string() }),
  ),
});
const Range = z.object({ base: z.nullable(z.string().check(z.regex(/^[0-9a-f]+$/))) });

function storedRecord(root: string, { id }: DocketEntry): unknown {
  return JSON.parse(readFileSync(recordsPath(root, `${id}/record.json`), "utf8"));
}

/** Where a walkthrough's range began: the empty tree at the first commit. Undefined if that or its record is lost. */
export function baseOf(root: string, review: DocketEntry): string | undefined {
  try {
    const { base } = Range.parse(storedRecord(root, review));
    return base ? git(root, ["rev-parse", "--verify", `${base}^{}`]) : emptyTree(review.head ?? "");
  } catch {
    return undefined;
  }
}

/** The open blockers of a review, or the one with this id, as part of a sentence. Empty if its record is lost. */
export function blockersOf(root: string, review: DocketEntry, only?: string): string {
  try {
    const { findings } = Findings.parse(storedRecord(root, review));
    const open = findings.filter(({ id, status }) => (only ? id === only : /^(upheld|disputed)$/.test(status)));
    const named = open.slice(0, MOST_NAMED).map(({ id, title, file, line }) => {
      const place = [file, line].filter(Boolean).join(":");
      return `${id} ${plainLine(title, 100)}${place && ` (${plainLine(place, 100)})`}`;
    });
    const more = open.length > MOST_NAMED ? `; and ${open.length - MOST_NAMED} more` : "";
    return named.length > 0 ? `: ${named.join("; ")}${more}` : "";
  } catch {
    return "";
  }
}

/**
 * Refuses a commit whose newest walkthrough rejected it, and names the blockers. One that the remote has already is in
 * no range unless `--base` puts it there.
 */
export function checkNotRejected(root: string, commit: string, { isOnRemote = false } = {}): void {
  const isOfCommit = (entry: DocketEntry) => entry.mode === "code-walkthrough" && entry.head === commit;
  const newest = readDocket(root)?.findLast((entry) => isOfCommit(entry) && isDecided(entry));
  if (!newest || !isRejection(newest.verdict)) return;
  const base = isOnRemote ? baseOf(root, newest) : undefined;
  const flags = base ? ["--base", base] : [];
  throw new Refusal(
    `The walkthrough of ${commit.slice(0, 12)} (${newest.id}) ended in ${newest.verdict}${blockersOf(root, newest)}`,
    `Deal with what \`xp-gate report ${newest.id}\` shows. ${howToReview("code-walkthrough", ...flags)}`,
  );
}
