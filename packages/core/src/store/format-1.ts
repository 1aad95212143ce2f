import { isBlocker, isOpen } from "../protocol/finding.js";
import { markedDiff, markedDocument } from "../subject/marks.js";
import { isRejection } from "../terms.js";
import { type DocketEntry, isDecided, type Ruling } from "./docket.js";
import type { ReviewRecord } from "./record.js";
import { textOfWording } from "./rulings.js";

/**
 * Version 0.1 kept no rulings, and tied a ledger to a design's files or to a branch. This works out the rulings that its
 * reviews stand for. The text of a blocker is taken from its excerpt.
 */
export function withRulings(docket: DocketEntry[], read: (id: string) => ReviewRecord | undefined): DocketEntry[] {
  const firstOfLedger = new Map<string, string>();
  const standing = new Map<string, Ruling & { entry: DocketEntry }>();
  const done = new Set<string>();

  function rulingsOf(record: ReviewRecord, entry: DocketEntry): Ruling[] {
    const isDiff = record.mode === "code-walkthrough";
    const first = firstOfLedger.get(record.continues ?? "") ?? record.id;
    firstOfLedger.set(record.id, first);
    const turnOf = (origin: string) => (standing.get(origin)?.turn ?? -1) + 1;
    const kept = record.findings.flatMap((finding): Ruling[] => {
      if (!isBlocker(finding) || !(finding.waiver || (isOpen(finding) && isRejection(record.verdict)))) return [];
      const all = record.files.map(({ path }) => path);
      const paths = all.includes(finding.file) ? [finding.file] : all.length > 0 ? all : [""];
      const lines = finding.excerpt.map(({ text }) => text);
      const files = paths.map((path) => (isDiff ? markedDiff : markedDocument)(path, lines));
      const [origin, state] = [`${first}/${finding.id}`, finding.waiver ? "waived" : "open"] as const;
      return [{ origin, id: finding.id, turn: turnOf(origin), state, ...textOfWording(finding, files, isDiff) }];
    });
    const isSameWork = ({ mode, files, branch, subject }: DocketEntry) =>
      mode === entry.mode &&
      (subject === entry.subject ||
        (mode === "design" ? files.some((file) => entry.files.includes(file)) : branch === entry.branch));
    const closed = [...standing.values()].flatMap(({ entry: earlier, origin, files, quote }): Ruling[] => {
      const isTakenUp = origin.startsWith(`${first}/`) || isSameWork(earlier);
      if (!isTakenUp || kept.some((ruling) => ruling.origin === origin)) return [];
      const isGone = record.findings.some(({ id, line }) => origin === `${first}/${id}` && line === null);
      return [{ origin, id: "", turn: turnOf(origin), state: "closed", files, quote: isGone ? "" : quote, near: "" }];
    });
    for (const ruling of kept) standing.set(ruling.origin, { ...ruling, entry });
    for (const { origin } of closed) standing.delete(origin);
    return [...kept, ...closed];
  }

  return docket.map((entry) => {
    if (entry.rulings) return entry;
    const record = isDecided(entry) && !entry.partial ? read(entry.id) : undefined;
    if (!record) return { ...entry, rulings: [] };
    const rulings = done.has(record.id) ? [] : rulingsOf(record, entry);
    done.add(record.id);
    return { ...entry, head: record.head ?? undefined, rulings };
  });
}
