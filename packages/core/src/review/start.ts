import { DelphiInputError } from "../errors.js";
import type { FrontEnd } from "../request.js";
import { type BlockerInTheWay, inTheWay } from "../store/blockers.js";
import { type Start, startOf } from "../store/history.js";
import { indexOf } from "../store/indexing.js";
import type { ReviewRecord } from "../store/record.js";
import { requireRecord } from "../store/reviews.js";
import { plainLine } from "../system/plain.js";
import { type Run, subjectDigest } from "./run.js";

/** The statement of requirements is approved together with its context, so there a new context is new text. */
export function hasSameText({ key, subject }: Run, { digest, context_digest }: ReviewRecord): boolean {
  return digest === (key.isOneRoundPerRun ? key.subject : subjectDigest(key.mode, subject, context_digest));
}

export function startIn(run: Run): Promise<Start> {
  const { store, key, relations, inputs } = run;
  return startOf(key, {
    index: indexOf(store),
    work: relations,
    read: (id) => requireRecord(store, id),
    hasSameText: (record) => hasSameText(run, record),
    inputsChangedSince: (record) => inputs.changedSince(record, hasSameText(run, record)),
  });
}

/** Each finding once, as a record names a blocker of another review. */
export function namedBlockers(blockers: BlockerInTheWay[]): NonNullable<ReviewRecord["held_by"]> {
  const named = blockers.map(({ outcome: { entry, id, title }, path }) => ({
    review: entry.id,
    id,
    title,
    file: path,
  }));
  return [...new Map(named.map((one) => [JSON.stringify(one), one])).values()];
}

/** The blockers that `--fresh` would keep from the seats. In a trial none counts. */
export function setAsideBy({ key, request }: Run, { ballot }: Start): NonNullable<ReviewRecord["set_aside"]> {
  if (!key.fresh || request.trial) return [];
  return namedBlockers(ballot.map(({ blocker, outcome }) => inTheWay(blocker, outcome.paths[0] ?? "")));
}

/** Only a person may start over past a blocker. Blind reviews could otherwise be repeated until one misses the fault. */
export async function confirmSecondRoll(run: Run, start: Start, { confirm }: FrontEnd): Promise<void> {
  const named = setAsideBy(run, start).map(
    ({ id, title, review }) => `${id} ${plainLine(title, 200)} (review ${review})`,
  );
  if (named.length === 0) return;
  const fact = `--fresh would keep these blockers from the seats: ${named.join("; ")}.`;
  if (await confirm?.(`${fact} If they approve, the evidence says that you set them aside. Start over?`)) return;
  const fix = confirm ? "Nothing was sent." : "That is a person's decision, and must be confirmed on a terminal.";
  throw new DelphiInputError(`${fact} ${fix} Leave --fresh out, and the panel votes on them.`);
}
