import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { revokeApprovals } from "../evidence/approvals.js";
import { revokeApproval, revokeWalkthroughFile, writeEvidence } from "../evidence/write.js";
import { findingNamed } from "../protocol/finding.js";
import { renderMarkdown } from "../report/markdown.js";
import type { ReviewResult } from "../report/result.js";
import { resultOf } from "../report/result-of.js";
import { bearingOf, rulingsIn } from "../store/bearing.js";
import { blockersIn, blockersNamed, type Ruled, rulingOn } from "../store/blockers.js";
import { isDecided } from "../store/docket.js";
import { DOCKET_LOCK, type RecordFolder } from "../store/folder.js";
import type { Start } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import { docketOf, enterOnDocket, entryOf, readRecord, saveRecord } from "../store/reviews.js";
import { marksIn } from "../store/rulings.js";
import { localBranches } from "../system/branches.js";
import { projectPath } from "../system/project.js";
import { isRejection } from "../terms.js";
import type { Run } from "./run.js";

export function saveWithReport(folder: RecordFolder, record: ReviewRecord): void {
  const report = `${record.id}/report.md`;
  const stored = JSON.parse(JSON.stringify(record));
  if (existsSync(folder.pathOf(report)) && isDeepStrictEqual(readRecord(folder, record.id), stored)) return;
  saveRecord(folder, record);
  folder.write(report, renderMarkdown(record));
}

/** A rejection takes back the approvals of its subject, and of every commit that holds the text of one of its blockers. */
function takeBack({ folder, attested, rules }: Run, record: ReviewRecord): void {
  if (attested) revokeApproval(folder.root, attested);
  if (!rules.isDiff) return;
  const blockers = blockersIn([entryOf(record)], record);
  const revoked = revokeApprovals(folder.root, ({ commit, review_id }) => {
    const approved = readRecord(folder, review_id);
    if (!approved || commit === record.head || approved.digest === record.digest) return true;
    const marks = marksIn(approved);
    return blockers.some(
      (blocker) => rulingOn(blocker, marks, () => approved.branch === record.branch)?.state === "open",
    );
  });
  revokeWalkthroughFile(folder.root, revoked);
}

/** The blockers that keep an approval from opening its gate: those on text that it did not read, or of a later vote. */
async function heldBy(run: Run, start: Start, record: ReviewRecord): Promise<ReviewRecord["held_by"]> {
  const { folder, key, subject, relations } = run;
  const docket = docketOf(folder);
  const seen = new Set(docket === start.docket ? [] : start.docket.filter(isDecided).map(({ id }) => id));
  const since =
    docket === start.docket
      ? []
      : blockersIn(
          docket.filter(({ id }) => !seen.has(id)),
          key,
        ).flat();
  const blockers = blockersNamed([...docket, entryOf(record)], [...rulingsIn(start.bearing), ...since]);
  const { held, unread } = await bearingOf(blockers, subject.marks, relations);
  const later = held.flatMap((ruling) => (ruling.state === "open" ? { ruling, path: ruling.files[0] ?? "" } : []));
  const titleOf = ({ entry, id }: Ruled) => findingNamed(readRecord(folder, entry.id)?.findings ?? [], id)?.title ?? "";
  const named = [...unread, ...later].map(({ ruling, path }) => {
    const blocker = { review: ruling.entry.id, id: ruling.id, title: titleOf(ruling), file: path };
    return [JSON.stringify(blocker), blocker] as const;
  });
  return named.length > 0 ? [...new Map(named).values()] : undefined;
}

/** Running an approval again on its own branch does not make the branches that were made from it since earlier ones. */
function earlierBranches(folder: RecordFolder, { id, branch, specification }: ReviewRecord): string[] | undefined {
  if (!specification) return undefined;
  const stored = readRecord(folder, id);
  const kept = stored?.branch === branch ? stored.earlier_branches : undefined;
  return kept ?? localBranches(folder.root).filter((name) => name !== branch);
}

/**
 * Puts a verdict into effect. A kill between any two steps leaves no approval that the records do not bear out.
 * `ruled` adds the rulings, which must be made under the lock, from the docket as it then is.
 */
export function conclude(run: Run, start: Start, ruled: () => ReviewRecord): Promise<ReviewResult> {
  const { folder, request } = run;
  const { root } = folder;
  return folder.lock(DOCKET_LOCK, async () => {
    const decided = ruled();
    const attested = decided.trial ? undefined : run.attested;
    const held_by = attested && decided.verdict === "APPROVED" ? await heldBy(run, start, decided) : undefined;
    const record = { ...decided, held_by, earlier_branches: earlierBranches(folder, decided) };
    if (isRejection(record.verdict) && !record.trial) takeBack(run, record);
    if (attested && held_by && !run.rules.isDiff) revokeApproval(root, attested);
    saveWithReport(folder, record);
    enterOnDocket(folder, record);
    const result = { ...resultOf(record), report: projectPath(root, folder.pathOf(`${record.id}/report.md`)) };
    if (request.writeEvidence === false || !attested || held_by) return result;
    const { paths, warnings } = await writeEvidence(root, attested, result, record.specification);
    return { ...result, evidence: paths, warnings: [...result.warnings, ...warnings] };
  });
}
