import type { Gathered } from "../modes/mode.js";
import { lookUpsIn } from "../seat/lookups.js";
import type { ChangedInput } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import type { LookUpMade } from "../store/turns.js";
import type { Background } from "../subject/background.js";
import { spanOf } from "../subject/chunks.js";
import type { Subject } from "../subject/subject.js";
import { digestOf } from "../system/hash.js";

/** An approval is of what the seats read. This file tells what of that has changed, besides the subject itself. */

export interface Inputs {
  /** A digest of each text that governs the review, by its label. */
  background: Record<string, string>;
  changedSince(record: ReviewRecord, isSameText: boolean): Promise<ChangedInput[]>;
  /** The look-ups of that review, each with what it finds now. */
  lookUpsOf(record: ReviewRecord): Promise<LookUpMade[]>;
  findTheSame(made: LookUpMade[]): Promise<boolean>;
}

const AROUND = "The code around the changes in";
/** Only the digest of a result is wanted. */
const LITTLE_ROOM = 500;

function digestsOf({ sections }: Subject, { governing, enclosureOf }: Background): Record<string, string> {
  const digests = new Map<string, string>();
  const add = (label: string, text: string) => text && digests.set(label, digestOf(digests.get(label) ?? "", text));
  for (const { label, text } of governing) add(label, text.trim().replace(/\s+$/gm, ""));
  for (const hunk of sections) {
    const { lines = [], above = 0, below = 0 } = (hunk.kind === "hunk" && enclosureOf?.(hunk)) || {};
    const [start, end] = [hunk.line - 1, hunk.line - 1 + spanOf("hunk", hunk.lines).lines];
    const around = [...lines.slice(start - above, start), ...lines.slice(end, end + below)];
    add(`${AROUND} ${JSON.stringify(hunk.file)}`, around.join("\n"));
  }
  return Object.fromEntries(digests);
}

/** `snapshotId` names the snapshot of a mode whose look-ups must hold. They are run again only when it is another. */
export function inputsOf(
  subject: Subject,
  background: Background,
  { snapshotId, checklist }: Pick<Gathered, "snapshotId" | "checklist">,
): Inputs {
  const digests = digestsOf(subject, background);
  const lookUps = lookUpsIn(background.snapshot, 1);
  const checked = new Map<string, Promise<{ made: LookUpMade; isSame: boolean }[]>>();

  async function runAgain(made: LookUpMade) {
    if (await lookUps.findsTheSame(made)) return { made, isSame: true };
    const [result] = await lookUps.run([{ id: "", name: made.name, arguments: made.arguments }], LITTLE_ROOM);
    return { made: result?.read ?? made, isSame: false };
  }

  async function runAllAgain({ lookups }: ReviewRecord) {
    const { made = [], hold_at } = lookups ?? {};
    if (hold_at === snapshotId) return made.map((one) => ({ made: one, isSame: true }));
    const results = [];
    for (const one of made) results.push(await runAgain(one));
    return results;
  }

  function lookUpsNow(record: ReviewRecord) {
    const results = checked.get(record.id) ?? runAllAgain(record);
    checked.set(record.id, results);
    return results;
  }

  return {
    background: digests,
    async changedSince(record, isSameText) {
      const before = record.background ?? digests;
      const labels = [...new Set([...Object.keys(before), ...Object.keys(digests)])];
      const hasChanged = (label: string) => {
        if (before[label] === digests[label]) return false;
        // In a changed subject, other code is around the hunks as a matter of course.
        if (label.startsWith(AROUND)) return isSameText;
        // Code that met a rule or a specification is not at fault when that no longer applies, as after a merge.
        return label in digests || !(record.verdict === "APPROVED" && snapshotId !== undefined);
      };
      const texts = labels.filter(hasChanged);
      const calls = (await lookUpsNow(record)).flatMap(({ made, isSame }) => (isSame ? [] : made));
      return [
        ...texts.map((what) => ({ what, digest: digests[what] ?? "", isLookUp: false })),
        ...((await checklist?.changedSince(record, background.snapshot)) ?? []),
        ...calls.map((made) => ({
          what: `${made.name} ${made.arguments.slice(0, 200)} now finds something else`,
          digest: made.digest,
          isLookUp: true,
        })),
      ];
    },
    lookUpsOf: async (record) => (await lookUpsNow(record)).map(({ made }) => made),
    findTheSame: async (all) => (await Promise.all(all.map(lookUps.findsTheSame))).every(Boolean),
  };
}
