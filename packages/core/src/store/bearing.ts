import { type MarkedFile, shareIn, unpackMarks } from "../subject/marks.js";
import { type Blocker, isLike, type Ruled, rulingOn, type Standing, standingIn, type Unread } from "./blockers.js";
import type { DocketEntry, Ruling } from "./docket.js";

/** What a mode knows of the work that a subject belongs to. */
export interface Work {
  /** Whether the subject is what that review's text, or this ruling's part of it, has become. */
  isSameAs(entry: DocketEntry, ruling?: Ruling): boolean;
  /** Whether the subject has that review's commit among its own. */
  buildsOn(entry: DocketEntry): boolean;
  /** Whether the subject comes after that review on one line of work. */
  comesAfter(entry: DocketEntry): boolean;
  /** The rest of the project, as far as these blockers may stand in it. */
  unread(blockers: Blocker[]): Promise<Unread>;
}

/** How the blockers on record bear on one subject. */
export interface Bearing {
  /** Their text is in the subject. Open or waived. */
  held: Ruled[];
  /** Open, on text that the subject has changed or dropped. */
  followed: Ruled[];
  /** Open, on text that stands in the project outside the subject. */
  unread: Standing[];
}

export const rulingsIn = ({ held, followed, unread }: Bearing): Ruled[] => [
  ...held,
  ...followed,
  ...unread.map(({ ruling }) => ruling),
];

/**
 * A blocker that was closed by changing its text stays open for a version of that text which lacks the change: on
 * another branch, or after the fix was undone and the line edited in some other way.
 */
function withoutItsFix(blocker: Blocker, marks: MarkedFile[], work: Work): Ruled | undefined {
  const open = blocker.find(({ state }) => state !== "closed");
  if (open?.state !== "open" || open.quote === "" || !(work.buildsOn(open.entry) || isLike(open, marks)))
    return undefined;
  const covers = ({ quote, fix, entry }: Ruled) =>
    quote !== "" || (fix?.added ? shareIn(marks, unpackMarks(fix.added)) > 0 : work.comesAfter(entry));
  return blocker.some((ruling) => ruling.turn > open.turn && covers(ruling)) ? undefined : open;
}

export async function bearingOf(blockers: Blocker[], marks: MarkedFile[], work: Work): Promise<Bearing> {
  const bearing: Bearing = { held: [], followed: [], unread: [] };
  if (blockers.length === 0) return bearing;
  const rest = await work.unread(blockers);
  for (const blocker of blockers) {
    const [newest] = blocker;
    const isSameWork = () => blocker.some((ruling) => ruling.state !== "closed" && work.isSameAs(ruling.entry, ruling));
    const held = rulingOn(blocker, marks, isSameWork);
    const outside = standingIn(blocker, rest);
    if (outside) bearing.unread.push(outside);
    // A blocker with no quote is about all of its files, so the seats must have them all before them.
    if (held && (held.quote || !outside)) bearing.held.push(held);
    else if (!outside) {
      const followed = newest.state === "open" ? newest : withoutItsFix(blocker, marks, work);
      if (followed && work.isSameAs(followed.entry, followed)) bearing.followed.push(followed);
    }
  }
  return bearing;
}
