import { type MarkedFile, shareIn, unpackMarks } from "../subject/marks.js";
import type { DocketEntry, Ruling } from "./docket.js";

/**
 * A blocker belongs to the text that it is about, and the newest vote on that text stands. This file answers, from the
 * docket alone, which blockers a given text is under. Reviews and gates both ask it.
 */

/** A ruling, with the review that made it. */
export interface Ruled extends Ruling {
  entry: DocketEntry;
}

/** All the rulings on one blocker, the newest first. */
export type Blocker = [Ruled, ...Ruled[]];

function blockersWhere(docket: DocketEntry[], isWanted: (entry: DocketEntry, ruling: Ruling) => boolean): Blocker[] {
  const blockers = new Map<string, Blocker>();
  for (const entry of docket) {
    for (const ruling of entry.rulings ?? []) {
      if (!isWanted(entry, ruling)) continue;
      const known = blockers.get(ruling.origin);
      if (known) known.unshift({ entry, ...ruling });
      else blockers.set(ruling.origin, [{ entry, ...ruling }]);
    }
  }
  return [...blockers.values()].map((rulings) => rulings.sort((a, b) => b.turn - a.turn));
}

/** The blockers of one kind of subject. */
export function blockersIn(docket: DocketEntry[], { mode, aside }: Pick<DocketEntry, "mode" | "aside">): Blocker[] {
  return blockersWhere(docket, (entry) => entry.mode === mode && !entry.aside === !aside);
}

export function blockersNamed(docket: DocketEntry[], named: { origin?: string }[]): Blocker[] {
  const origins = new Set(named.map(({ origin }) => origin));
  return origins.size > 0 ? blockersWhere(docket, (_entry, { origin }) => origins.has(origin)) : [];
}

/** Whether these files have most of what stood around the blocker. */
export function isLike({ near }: Pick<Ruling, "near">, files: MarkedFile[]): boolean {
  return shareIn(files, unpackMarks(near)) > 0.5;
}

/**
 * Whether the ruling's text is in these files. A short line such as `return null;` stands in unrelated work too, so it
 * counts only in its own file, among its old neighbours, or in work that is known to be the same. A waiver never
 * travels by its quote alone: the same words in another file are another risk.
 */
export function hasText(ruling: Ruling, files: MarkedFile[], isSameWork = false): boolean {
  const quote = unpackMarks(ruling.quote);
  if (quote.length === 0) return isLike(ruling, files);
  const goesAnywhere = ruling.state !== "waived" && (isSameWork || ruling.rare || ruling.near === "");
  return files.some(
    (file) =>
      quote.every((mark) => file.own.has(mark)) &&
      (goesAnywhere || ruling.files.includes(file.path) || isLike(ruling, [file])),
  );
}

/** A closing vote was on the text as it then stood. It holds unless the quote has come back, or the fix is undone. */
function stillHolds({ quote, fix }: Ruling, open: Ruling, files: MarkedFile[]): boolean {
  if (open.quote !== "" && quote !== open.quote) return false;
  const [added, removed] = [unpackMarks(fix?.added ?? ""), unpackMarks(fix?.removed ?? "")];
  const has = (mark: number) => files.some(({ own }) => own.has(mark));
  const undone = added.filter((mark) => !has(mark)).length + removed.filter(has).length;
  return undone <= (added.length + removed.length) / 2;
}

/** The ruling that this text is under: an open one blocks it, and a waived one goes with it. */
export function rulingOn(blocker: Blocker, files: MarkedFile[], isSameWork = () => false): Ruled | undefined {
  const isThere = (ruling: Ruled) => hasText(ruling, files, true) && (hasText(ruling, files) || isSameWork());
  const found = blocker.filter((ruling) => ruling.state !== "closed" && isThere(ruling));
  const [newest] = found;
  if (newest?.state !== "open") return newest;
  const quoted = found.find(({ quote }) => quote !== "") ?? newest;
  const closings = blocker.filter(({ state, turn }) => state === "closed" && turn > newest.turn);
  return closings.some((closing) => stillHolds(closing, quoted, files)) ? undefined : newest;
}

/** Files of the project that a review does not read. */
export interface Unread {
  files: MarkedFile[];
  /** Whether the project has this file at all, read or not. */
  exists(path: string): boolean;
  isThisBranch(name: string): boolean;
}

/** A blocker, and the file in which its text stands. */
export interface Standing {
  ruling: Ruled;
  path: string;
}

/** Where the blocker's text stands in these files, as it was or in a form that no seat has read. */
export function standingIn(blocker: Blocker, { files, exists, isThisBranch }: Unread): Standing | undefined {
  const [newest] = blocker;
  const isOpen = newest.state === "open";
  for (const file of files) {
    const isOwn = blocker.some((ruling) => ruling.files.includes(file.path));
    if (!isOwn && !isOpen) continue;
    const ruling = rulingOn(blocker, [file]);
    if (isOwn) {
      const isEdited = () =>
        newest.files.includes(file.path) && (isLike(newest, [file]) || isThisBranch(newest.entry.branch));
      if (ruling?.state === "open") return { ruling, path: file.path };
      if (isOpen && isEdited()) return { ruling: newest, path: file.path };
    } else if (isLike(newest, [file])) {
      // Beside the file itself this is a backup. In its place it is the file under a new name.
      if (!newest.files.some(exists) && newest.files[0] !== "") return { ruling: newest, path: file.path };
    } else if (ruling?.quote) return { ruling, path: file.path };
  }
  return undefined;
}
