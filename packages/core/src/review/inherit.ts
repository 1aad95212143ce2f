import { decisionFor, underDecision } from "../protocol/accepted.js";
import { findingNamed, isOpen, lastVotes, wordingsOf } from "../protocol/finding.js";
import { lastNumberIn, reanchor } from "../protocol/ledger.js";
import type { Finding } from "../protocol/types.js";
import { inTheWay, type Outcome } from "../store/blockers.js";
import type { Start } from "../store/history.js";
import { findingWithOrigin, mapWordings } from "../store/outcomes.js";
import type { ReviewRecord } from "../store/record.js";
import { requireRecord } from "../store/reviews.js";
import type { Locator } from "../subject/anchors.js";
import type { Run } from "./run.js";
import { hasSameText } from "./start.js";

/** The ledger that a review starts from: the one that it continues, and every other blocker or waiver on its text. */

/** A finding of another ledger, with its last votes as those of this ledger's last round, and free ids. */
function joined(finding: Finding, ledger: Finding[], rounds: number): Finding {
  let count = lastNumberIn([...ledger, finding]);
  const idOf = (id: string) => (findingNamed(ledger, id) ? `F${++count}` : id);
  const { same_as, ...renumbered } = mapWordings(finding, (wording) => ({ ...wording, id: idOf(wording.id) }));
  const votes = lastVotes(finding).map(({ same_as, ...vote }) => ({ ...vote, at: Math.max(0, rounds - 1) }));
  return { ...renumbered, votes, ...(finding.waiver && { waiver: { ...finding.waiver, at: 0 } }) };
}

const originsOf = (finding: Finding) => wordingsOf(finding).map(({ origin }) => origin);

/** The finding behind each outcome, once, with the record that has it. The newest wording of a fault is taken. */
function findingsOf(run: Run, outcomes: Outcome[]): { finding: Finding; record: ReviewRecord }[] {
  const records = new Map<string, ReviewRecord>();
  const taken = new Set<string | undefined>();
  return outcomes
    .toSorted((a, b) => b.entry.sequence - a.entry.sequence)
    .flatMap(({ entry, origin }) => {
      const record = records.get(entry.id) ?? requireRecord(run.store, entry.id);
      records.set(entry.id, record);
      const finding = findingWithOrigin(record, origin);
      if (!finding || taken.has(origin)) return [];
      for (const one of originsOf(finding)) taken.add(one);
      return { finding, record };
    });
}

function carriedOver(run: Run, start: Start): Finding[] {
  const { earlier, ballot, waived, changedInputs } = start;
  // A waiver is a person's word on some lines, and no earlier answer, so a fresh start keeps it.
  const open = run.key.fresh
    ? []
    : ballot.map(({ blocker, outcome }) => (outcome.state === "open" ? outcome : inTheWay(blocker, "").outcome));
  const carried = findingsOf(run, [...open, ...waived.map(({ outcome }) => outcome), ...run.waivedByCode]);
  const marked = ({ text_unchanged, ...finding }: Finding, record: ReviewRecord): Finding => {
    const isUnchanged = isOpen(finding) && changedInputs.length === 0 && hasSameText(run, record);
    return isUnchanged ? { ...finding, text_unchanged: true } : finding;
  };

  const others = carried.filter(({ finding, record }) => record.id !== earlier?.id || record.heard?.includes(finding));
  const elsewhere = new Set(others.flatMap(({ finding }) => originsOf(finding)));
  // A review of the same subject, or one that was asked for by name, is carried on whole.
  const isSameSubject = earlier?.digest === run.key.subject;
  const isWhole = isSameSubject || earlier?.id === run.key.named?.id;
  const ledger = (earlier?.findings ?? []).flatMap((finding) => {
    if (!earlier || originsOf(finding).some((origin) => origin && elsewhere.has(origin))) return [];
    if (finding.waiver?.decision) return isSameSubject ? finding : [];
    const isCarried = carried.some((one) => one.record.id === earlier.id && one.finding.id === finding.id);
    return isWhole || isCarried || !(isOpen(finding) || finding.waiver) ? marked(finding, earlier) : [];
  });
  for (const { finding, record } of others)
    ledger.push(joined(marked(finding, record), ledger, earlier?.rounds.length ?? 0));
  return ledger;
}

export async function inheritedLedger(run: Run, start: Start, locator: Locator): Promise<Finding[]> {
  if (run.key.partial) return [];
  // The line may be on the remote already, so the diff omits it. Look for it in the file.
  const files = run.rules.isDiff ? start.ballot.flatMap(({ blocker }) => blocker.paths) : [];
  const ledger = await reanchor(carriedOver(run, start), locator, files);
  return ledger.map((finding) => {
    const decision = decisionFor(finding, run.decisions);
    return decision ? underDecision(finding, decision, start.earlier?.rounds.length ?? 0) : finding;
  });
}
