import { fold } from "../subject/fold.js";
import { ROLES } from "../terms.js";
import type { Position } from "./answer.js";
import type { Finding, ModeRules, Wording } from "./types.js";

/** Blockers at one place, which a ballot puts as one. The first gives the item its id. */
export type Item = [Finding, ...Finding[]];

function lastLineOf({ line, excerpt }: Wording): number {
  return Math.max(line ?? 0, ...excerpt.map((row) => (row.quoted && row.line) || 0));
}

/** A line of code is one place. A line of prose may be a whole paragraph, so there the quotes must overlap. */
function isAtSamePlace(a: Wording, b: Wording, isDiff: boolean): boolean {
  if (a.line === null || b.line === null || a.file !== b.file) return false;
  if (a.line > lastLineOf(b) || b.line > lastLineOf(a)) return false;
  if (isDiff) return true;
  const [one, other] = [fold(a.quote), fold(b.quote)];
  const text = fold(a.excerpt.flatMap((row) => (row.quoted ? row.text : [])).join(""));
  const [from, to] = [text.indexOf(one), text.indexOf(other)];
  if (from < 0 || to < 0) return one.includes(other) || other.includes(one);
  return from < to + other.length && to < from + one.length;
}

const hasHadNoBallot = (finding: Finding) => finding.votes.every(({ stance }) => stance === "raised");

/**
 * A blocker joins the first item at its place, unless the seats have told the two apart: one seat raised both, or a
 * ballot left it unmerged. Where a person answers each blocker, each is an item of its own.
 */
export function itemsOf(blockers: Finding[], rules: Pick<ModeRules, "isDiff" | "isOneRoundPerRun">): Item[] {
  const items: Item[] = [];
  for (const blocker of blockers) {
    const fits = (item: Item) =>
      item.some((other) => isAtSamePlace(other, blocker, rules.isDiff)) &&
      !item.some((other) => other.raised_by.some((role) => blocker.raised_by.includes(role)));
    const home = !rules.isOneRoundPerRun && hasHadNoBallot(blocker) && items.find(fits);
    if (home) home.push(blocker);
    else items.push([blocker]);
  }
  return items;
}

/** Whether every seat raised some wording of the item, as a blocker, in this review's round with the index `at`. */
export function isRaisedByAll(item: Item, at: number): boolean {
  const own = item.filter(({ origin }) => origin === undefined);
  const votes = own.flatMap((finding) => finding.votes).filter((vote) => vote.at === at && vote.stance === "raised");
  return ROLES.every((role) => votes.some((vote) => vote.role === role));
}

/** The position on an item, for each of its other wordings that the seat did not split off with one of its own. */
export function positionsByItem(given: Position[], items: Item[]): Position[] {
  return items.flatMap(([first, ...others]) => {
    const unsplit = others.filter((other) => !given.some(({ id }) => id === other.id));
    const onItem = given.filter(({ id }) => id === first.id);
    return unsplit.flatMap(({ id }) =>
      onItem.map((position) => ({ ...position, id, sameAs: first.id, isOfItem: true })),
    );
  });
}
