import { decisionFor, underDecision } from "../protocol/accepted.js";
import { findingNamed, isOpen, lastVotes, wordingsOf } from "../protocol/finding.js";
import { lastNumberIn, reanchor } from "../protocol/ledger.js";
import type { Finding, Wording } from "../protocol/types.js";
import type { Bearing } from "../store/bearing.js";
import { isLike, type Ruled } from "../store/blockers.js";
import { continuedBy, type Start } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import { readRecord } from "../store/reviews.js";
import type { Locator } from "../subject/anchors.js";
import type { Run } from "./run.js";
import { leftByStop } from "./stopped.js";

/** The ledger that a review starts from: the one that it continues, and every other blocker or waiver on its text. */

function mapWordings(finding: Finding, change: <T extends Wording>(wording: T) => T): Finding {
  return { ...change(finding), ...(finding.merged && { merged: finding.merged.map(change) }) };
}

/** A finding of another ledger, with its last votes as those of this ledger's last round, and free ids. */
function joined(finding: Finding, ledger: Finding[], rounds: number): Finding {
  let count = lastNumberIn([...ledger, finding]);
  const idOf = (id: string) => (findingNamed(ledger, id) ? `F${++count}` : id);
  const { same_as, ...renumbered } = mapWordings(finding, (wording) => ({ ...wording, id: idOf(wording.id) }));
  const votes = lastVotes(finding).map(({ same_as, ...vote }) => ({ ...vote, at: Math.max(0, rounds - 1) }));
  return { ...renumbered, votes, ...(finding.waiver && { waiver: { ...finding.waiver, at: 0 } }) };
}

/** Whether a change has dropped the very files of a blocker. A document is always voted on as what its text became. */
function isGone(ruling: Ruled, { subject, rules }: Run): boolean {
  const hasFile = subject.marks.some(({ path }) => ruling.files.includes(path));
  return rules.isDiff && !hasFile && ruling.quote !== "" && !isLike(ruling, subject.marks);
}

function carriedOver(run: Run, start: Start): Finding[] {
  if (run.key.partial) return [];
  // A waiver is a person's word on some lines, and no earlier answer, so a fresh start keeps it.
  const waivers = { held: start.bearing.held.filter(({ state }) => state === "waived"), followed: [], unread: [] };
  const { held, followed, unread }: Bearing = run.key.fresh ? waivers : start.bearing;
  const continued = continuedBy(start);
  const records = new Map<string, ReviewRecord | undefined>([[continued?.id ?? "", continued]]);
  const findingOf = ({ entry, id, origin }: Ruled) => {
    if (!records.has(entry.id)) records.set(entry.id, readRecord(run.folder, entry.id));
    const finding = findingNamed(records.get(entry.id)?.findings ?? [], id);
    // A record of format 1 has no origins of its own.
    return finding && { ...finding, origin: finding.origin ?? origin };
  };

  const carried = new Map<string, { finding: Finding; isOwn: boolean }>();
  for (const ruling of [...held, ...followed]) {
    const finding = findingOf(ruling);
    if (!finding) continue;
    const key = `${ruling.entry.id}/${finding.id}`;
    const gone =
      followed.includes(ruling) && isGone(ruling, run) && (carried.get(key)?.finding.gone ?? !carried.has(key));
    carried.set(key, { finding: { ...finding, ...(gone && { gone }) }, isOwn: ruling.entry.id === continued?.id });
  }

  const own = [...carried.values()].flatMap(({ finding, isOwn }) => (isOwn ? finding : []));
  const others = [...carried.values()].flatMap(({ finding, isOwn }) => (isOwn ? [] : finding));
  const elsewhere = new Set(
    [...others.flatMap(wordingsOf), ...unread.map(({ ruling }) => ruling)].map((one) => one.origin),
  );
  const outOfSight = unread.flatMap(({ ruling }) => (ruling.entry.id === continued?.id ? ruling.id : []));
  // A review of the same subject, or one that was asked for by name, is carried on whole.
  const isWhole = continued?.digest === run.key.subject || continued?.id === run.key.named?.id;
  const ledger = (continued?.findings ?? []).flatMap((finding) => {
    const same = own.find(({ id }) => id === finding.id);
    if (same) return same;
    if (outOfSight.includes(finding.id) || wordingsOf(finding).some(({ origin }) => origin && elsewhere.has(origin)))
      return [];
    if (finding.waiver?.decision) return continued?.digest === run.key.subject ? finding : [];
    return isWhole || !(isOpen(finding) || finding.waiver) ? finding : [];
  });
  for (const finding of others) ledger.push(joined(finding, ledger, continued?.rounds.length ?? 0));
  return ledger;
}

export async function inheritedLedger(run: Run, start: Start, locator: Locator): Promise<Finding[]> {
  const rounds = continuedBy(start)?.rounds.length ?? 0;
  // A line that was pushed before it was rejected is in no diff, and is not gone for all that.
  const files = run.rules.isDiff ? start.bearing.followed.flatMap((ruling) => ruling.files) : [];
  const ledger = (await reanchor(carriedOver(run, start), locator, files)).map(({ gone, ...finding }): Finding => {
    const isNowhere = gone && (!isOpen(finding) || wordingsOf(finding).every(({ line }) => line === null));
    return isNowhere ? { ...finding, gone, status: "resolved" } : finding;
  });
  for (const finding of await reanchor(leftByStop(run, start), locator)) {
    if (finding.line !== null) ledger.push(joined(finding, ledger, rounds));
  }
  return ledger.map((finding) => {
    const decision = decisionFor(finding, run.decisions);
    return decision ? underDecision(finding, decision, rounds) : finding;
  });
}
