import { DelphiInputError } from "../errors.js";
import { RULES } from "../modes/rules.js";
import { blockerOf } from "../protocol/criteria.js";
import { findingNamed, isOpen, lastVotes, upholds } from "../protocol/finding.js";
import type { Decision, Finding } from "../protocol/types.js";
import { INDEX_LOCK, openStore, type Store } from "../store/folder.js";
import { indexOf } from "../store/indexing.js";
import { prepareStore } from "../store/migrations/migrate.js";
import type { ReviewRecord } from "../store/record.js";
import { isDecided } from "../store/review-index.js";
import { findReview, requireRecord } from "../store/reviews.js";
import { maskSecrets } from "../subject/secrets.js";
import { branchOf } from "../system/git.js";
import { utcOf } from "../system/time.js";
import { isRejection } from "../terms.js";
import { saveWithReport } from "./conclude.js";
import { remembering } from "./remember.js";

function newestReview(store: Store): ReviewRecord {
  const decided = indexOf(store).filter((entry) => isDecided(entry) && !entry.partial);
  const branch = branchOf(store.root);
  const newest = decided.findLast((entry) => entry.branch === branch) ?? decided.at(-1);
  if (newest) return requireRecord(store, newest.id);
  throw new DelphiInputError(`No finished review is on record in ${store.root}. Run \`xp-gate review\` first.`);
}

/** Anything but a critical finding that every seat upholds. */
export function isWaivable(finding: Finding): boolean {
  return finding.severity !== "critical" || finding.votes.length === 0 || !lastVotes(finding).every(upholds);
}

function waivable(record: ReviewRecord, name: string, isRemembered: boolean): Finding {
  const wanted = name.trim().toUpperCase();
  const criterion = record.criteria?.find(({ id }) => id.toUpperCase() === wanted);
  const finding = findingNamed(record.findings, wanted) ?? (criterion && blockerOf(criterion, record.findings));
  if (isRemembered && finding?.waiver) return finding;
  const open = record.findings.filter(isOpen).map(({ id }) => id);
  if (!finding || !isOpen(finding)) {
    const fault = finding
      ? `${finding.id} is ${finding.status}, so it blocks nothing`
      : `There is no finding "${name}"`;
    throw new DelphiInputError(`${fault} in review ${record.id}. Its open blockers: ${open.join(", ") || "none"}.`);
  }
  if (!isWaivable(finding)) {
    throw new DelphiInputError(
      `${finding.id} is critical and no seat disputes it, so it cannot be waived. Fix it, or put your case to the panel with --addressed.`,
    );
  }
  return finding;
}

interface Waiving {
  ids: string[];
  reason: string;
  reviewId?: string;
  /** Who gave it, where that is not the person at this terminal. */
  by?: string;
  /** Also adds the findings to the team's decisions, as this kind. */
  remember?: Decision["kind"];
}

/**
 * Records that a person accepts the risk of some blockers, if `confirm` says so. That approves nothing: the next run
 * of the review has the panel vote again.
 */
export async function waive(
  root: string,
  { ids, reason, reviewId, remember, by }: Waiving,
  confirm: (record: ReviewRecord, findings: Finding[]) => Promise<boolean>,
): Promise<ReviewRecord | null> {
  if (!reason.trim()) throw new DelphiInputError("--reason is empty. Say why the risk is acceptable.");
  await prepareStore(root);
  const store = openStore(root);
  const record = reviewId ? findReview(root, reviewId) : newestReview(store);
  const hasWaiver = remember && record.findings.some(({ waiver }) => waiver);
  if (!(isRejection(record.verdict) || hasWaiver) || record.input === "partial") {
    throw new DelphiInputError(
      `Review ${record.id} ended in ${record.verdict}${record.input === "partial" ? " on partial input" : ""}, so it has nothing to waive. Name another with --review ID.`,
    );
  }
  const chosen = [...new Set(ids.map((id) => waivable(record, id, remember !== undefined)))];
  const masked = maskSecrets(reason.trim()).text;
  const write =
    remember && (await remembering(root, chosen, RULES[record.mode].isDiff, { kind: remember, reason: masked }));
  if (!(await confirm(record, chosen))) return null;
  await write?.();

  const timestamp = utcOf(Date.now());
  const waiver = { reason: masked, timestamp, at: record.rounds.length, by };
  const apply = (finding: Finding): Finding =>
    isOpen(finding) && chosen.some(({ id }) => id === finding.id) ? { ...finding, waiver, status: "waived" } : finding;
  const save = () => {
    const present = requireRecord(store, record.id);
    const isChosen = ({ id, state }: { id: string; state: string }) =>
      state === "open" && chosen.some((one) => one.id === id);
    // The waiver is the newest word on these blockers, so the review moves to the end of the store's order.
    const sequence = (indexOf(store).at(-1)?.sequence ?? 0) + 1;
    const waived: ReviewRecord = {
      ...present,
      findings: present.findings.map(apply),
      blockers: present.blockers.map((outcome) => (isChosen(outcome) ? { ...outcome, state: "waived" } : outcome)),
      uses: present.uses.map((use) => (use === present.uses.at(-1) ? { ...use, sequence } : use)),
    };
    saveWithReport(store, waived);
    return waived;
  };
  // The subject's lock too, since a reuse of this review writes its record again.
  return store.lock(record.digest, () => store.lock(INDEX_LOCK, save));
}
