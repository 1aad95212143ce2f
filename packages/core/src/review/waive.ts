import { DelphiInputError } from "../errors.js";
import { RULES } from "../modes/rules.js";
import { findingNamed, isOpen, lastVotes, upholds } from "../protocol/finding.js";
import type { Decision, Finding } from "../protocol/types.js";
import { adoptRecords } from "../store/adopt.js";
import { blockersNamed } from "../store/blockers.js";
import type { Ruling } from "../store/docket.js";
import { DOCKET_LOCK, openRecords, type RecordFolder } from "../store/folder.js";
import type { ReviewRecord } from "../store/record.js";
import { amendOnDocket, docketOf, findReview, readRecord, rulingsOfReview } from "../store/reviews.js";
import { maskSecrets } from "../subject/secrets.js";
import { branchOf } from "../system/git.js";
import { utcOf } from "../system/time.js";
import { isRejection } from "../terms.js";
import { saveWithReport } from "./conclude.js";
import { remembering } from "./remember.js";

function newestReview(folder: RecordFolder): ReviewRecord {
  const decided = docketOf(folder).filter((entry) => entry.verdict !== "PROCESS_BLOCK" && !entry.partial);
  const branch = branchOf(folder.root);
  const newest = decided.findLast((entry) => entry.branch === branch) ?? decided.at(-1);
  const record = newest && readRecord(folder, newest.id);
  if (record) return record;
  throw new DelphiInputError(`No finished review is on record in ${folder.root}. Run \`xp-gate review\` first.`);
}

function waivable(record: ReviewRecord, name: string, isRemembered: boolean): Finding {
  const finding = findingNamed(record.findings, name.trim().toUpperCase());
  if (isRemembered && finding?.waiver) return finding;
  const open = record.findings.filter(isOpen).map(({ id }) => id);
  if (!finding || !isOpen(finding)) {
    const fault = finding
      ? `${finding.id} is ${finding.status}, so it blocks nothing`
      : `There is no finding "${name}"`;
    throw new DelphiInputError(`${fault} in review ${record.id}. Its open blockers: ${open.join(", ") || "none"}.`);
  }
  if (finding.severity === "critical" && lastVotes(finding).every(upholds)) {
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

/** The review's rulings, with those on these findings made anew as waivers. */
function waivedRulings(folder: RecordFolder, record: ReviewRecord, chosen: Finding[]): Ruling[] {
  const own = rulingsOfReview(folder, record.id);
  const turns = new Map(blockersNamed(docketOf(folder), own).map(([{ origin, turn }]) => [origin, turn]));
  return own.map((ruling) =>
    chosen.some(({ id }) => id === ruling.id)
      ? { ...ruling, state: "waived", turn: (turns.get(ruling.origin) ?? 0) + 1 }
      : ruling,
  );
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
  const folder = openRecords(root);
  await adoptRecords(folder);
  const record = reviewId ? findReview(root, reviewId) : newestReview(folder);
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
    const present = readRecord(folder, record.id) ?? record;
    const waived = {
      ...present,
      findings: present.findings.map(apply),
      rulings: waivedRulings(folder, present, chosen),
    };
    saveWithReport(folder, waived);
    amendOnDocket(folder, waived);
    return waived;
  };
  // The subject's lock too, since a reuse of this review writes its record again.
  return folder.lock(record.digest, () => folder.lock(DOCKET_LOCK, save));
}
