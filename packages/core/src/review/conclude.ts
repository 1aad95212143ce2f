import { takeBackEvidence, writeEvidence } from "../evidence/write.js";
import { renderMarkdown } from "../report/markdown.js";
import { resultOf } from "../report/result-of.js";
import type { FrontEnd } from "../request.js";
import type { ReviewResult } from "../result.js";
import { acceptIgnores, unacceptedAmong } from "../store/accepted-ignores.js";
import { INDEX_LOCK, type Store } from "../store/folder.js";
import { indexWith, saveAndIndex, usedAt } from "../store/indexing.js";
import type { ReviewRecord } from "../store/record.js";
import { reportPathFrom } from "../store/reviews.js";
import { shortList } from "../system/numbers.js";
import { plainLine } from "../system/plain.js";
import { isRejection } from "../terms.js";
import type { Run } from "./run.js";
import { namedBlockers } from "./start.js";

const MOST_NAMED = 10;

export function saveWithReport(store: Store, record: ReviewRecord): void {
  saveAndIndex(store, record);
  store.write(`${record.id}/report.md`, renderMarkdown(record));
}

function named(paths: string[]): string {
  return shortList(
    paths.map((path) => plainLine(path, 200)),
    MOST_NAMED,
  );
}

/** What weakens a review comes from the base, or from a person. So a person is asked about any other unread file. */
async function unreadOf(
  { store, config, ignoredBeyondBase: ignored = [], renamedAcross: renamed = [] }: Run,
  { confirm }: FrontEnd,
): Promise<ReviewRecord["unread"]> {
  const files = [...ignored, ...renamed];
  if (files.length === 0) return undefined;
  const unread = { files, renamed: renamed.length > 0 ? renamed : undefined, is_accepted: false };
  const open = await unacceptedAmong(store, ignored);
  if (open.length > 0) {
    const question = `No seat read ${named(open)}, because of an "ignore" that the base's config does not have. Accept that list for this repository?`;
    if (!(await confirm?.(question))) return unread;
    await store.lock(INDEX_LOCK, () => acceptIgnores(store, [config.ignore, config.own.ignore]));
  }
  if (renamed.length > 0) {
    const question = `No seat read ${named(renamed)}, because of a rename from or to a name that is ignored, or is for keys or state. Accept that for this review?`;
    if (!(await confirm?.(question))) return unread;
  }
  return { ...unread, is_accepted: true };
}

/**
 * Puts a verdict into effect. A kill between any two steps leaves no approval that the records do not bear out.
 * `isStale` is for an approval that rests on look-ups which no longer hold, or that left a blocker without a vote.
 */
export async function conclude(
  run: Run,
  decided: ReviewRecord,
  frontEnd: FrontEnd,
  isStale = false,
): Promise<ReviewResult> {
  const { store, request, place } = run;
  const { root } = store;
  const plan = decided.trial ? undefined : run.evidence;
  const mayOpenGate = plan && decided.verdict === "APPROVED" && !isStale;
  const unread = mayOpenGate ? await unreadOf(run, frontEnd) : undefined;

  return store.lock(INDEX_LOCK, async () => {
    const index = indexWith(store, usedAt(store, decided, place));
    const held_by = mayOpenGate ? namedBlockers(plan.blockersInTheWay(index)) : [];
    const isHeld = isStale || held_by.length > 0 || unread?.is_accepted === false;
    const settled = { ...decided, unread, held_by: held_by.length > 0 ? held_by : undefined };
    const record = usedAt(store, settled, { ...place, is_held: isHeld || undefined });
    if (plan && (isHeld || isRejection(record.verdict))) {
      takeBackEvidence(root, record.mode, plan);
      plan.takeBackOthers?.(index);
    }
    saveWithReport(store, record);
    const result = { ...resultOf(record), report: reportPathFrom(root, record) };
    if (request.writeEvidence === false || !plan || isHeld) return result;
    const { paths, warnings } = await writeEvidence(root, plan, record, result);
    return { ...result, evidence: paths, warnings: [...result.warnings, ...warnings] };
  });
}
