import { isBlocker, isOpen, wordingsOf } from "../protocol/finding.js";
import type { Finding, Wording } from "../protocol/types.js";
import { fold, type MarkedFile, marksOf, packMarks, sampleOf, unitsOf, unpackMarks } from "../subject/marks.js";
import { type Blocker, hasText } from "./blockers.js";
import type { Ruling } from "./docket.js";
import type { ReviewRecord } from "./record.js";

/** Turns what a review decided into the rulings that the docket keeps. */

/** In bytes, without spaces: about five words of prose, or a line of code that is more than an idiom. */
const RARE = { document: 24, diff: 40 };

export function storedMarks(files: MarkedFile[]): NonNullable<ReviewRecord["marks"]> {
  return files.map(({ path, own, around }) => ({ path, own: packMarks(own), around: packMarks(around) }));
}

export function marksIn({ marks = [] }: Pick<ReviewRecord, "marks">): MarkedFile[] {
  const set = (packed: string) => new Set(unpackMarks(packed));
  return marks.map(({ path, own, around }) => ({ path, own: set(own), around: set(around) }));
}

/** The text that a wording is about. In a diff that is always changed text, though the quote be of a line beside it. */
function quotedUnits({ excerpt, quote, line, outside }: Wording, isDiff: boolean): string[] {
  if (line === null || outside) return [];
  const rows = excerpt.filter(({ text }) => !isDiff || /^[+-]/.test(text));
  const quoted = rows.filter((row) => row.quoted);
  const units = (quoted.length > 0 ? quoted : rows).flatMap(({ text }) => unitsOf(text, isDiff));
  const said = fold(quote);
  const overlapping = units.filter((unit) => {
    const text = fold(isDiff ? unit.slice(1) : unit);
    return marksOf([unit]).length > 0 && (said.includes(text) || text.includes(said));
  });
  return overlapping.length > 0 ? overlapping : units;
}

/** `files` are the marks of the files that the wording concerns. */
export function textOfWording(wording: Wording, files: MarkedFile[], isDiff: boolean) {
  const units = quotedUnits(wording, isDiff);
  const quote = [...new Set(marksOf(units))].slice(0, 6);
  const marks = files.flatMap(({ own, around }) => (quote.length > 0 ? [...own, ...around] : [...own]));
  return {
    files: files.map(({ path }) => path),
    quote: packMarks(quote),
    ...(quote.length > 0 && Buffer.byteLength(fold(units.join(""))) >= RARE[isDiff ? "diff" : "document"]
      ? { rare: true }
      : {}),
    near: packMarks(sampleOf(marks.filter((mark) => !quote.includes(mark)))),
  };
}

/** What changed from the text on which a blocker was upheld: in its own files, or if nothing did there, anywhere. */
function fixOf(open: Ruling, before: MarkedFile[], now: MarkedFile[]): Ruling["fix"] {
  const marks = (files: MarkedFile[]) => new Set(files.flatMap(({ own }) => [...own]));
  const [all, allBefore] = [marks(now), marks(before)];
  for (const isOwn of [true, false]) {
    const only = (files: MarkedFile[], other: Set<number>) => {
      const chosen = files.filter(({ path }) => !isOwn || open.files.includes(path));
      return packMarks(sampleOf([...marks(chosen)].filter((mark) => !other.has(mark))));
    };
    const fix = { added: only(now, allBefore), removed: only(before, all) };
    if (before.length > 0 && (fix.added || fix.removed)) return fix;
  }
  return undefined;
}

/** Closes a blocker for the subject that has these marks. */
export function closingOf(
  blocker: Blocker,
  marks: MarkedFile[],
  read: (id: string) => ReviewRecord | undefined,
): Ruling {
  const [{ origin, turn, files }] = blocker;
  const upheld = blocker.filter(({ state }) => state !== "closed");
  const kept = upheld.find((ruling) => ruling.quote !== "" && hasText({ ...ruling, state: "open" }, marks, true));
  const [open] = upheld;
  const fix = open && fixOf(open, marksIn(read(open.entry.id) ?? {}), marks);
  return {
    origin,
    id: "",
    turn: turn + 1,
    state: "closed",
    files,
    quote: kept?.quote ?? "",
    near: "",
    ...(fix && { fix }),
  };
}

/** The ledger with an origin on each wording that this review was the first to hear. */
export function withOrigins({ id, findings }: ReviewRecord): Finding[] {
  const named = <T extends Wording>(wording: T): T => ({ ...wording, origin: wording.origin ?? `${id}/${wording.id}` });
  return findings.map((finding) => ({
    ...named(finding),
    ...(finding.merged && { merged: finding.merged.map(named) }),
  }));
}

export interface Verdicted {
  marks: MarkedFile[];
  isDiff: boolean;
  /** The earlier blockers on whose text, or what it has become, the verdict is. By origin. */
  judged: Map<string, Blocker>;
  /** Every earlier blocker, by origin. */
  known: Map<string, Blocker>;
  filesOf(wording: Wording): string[];
  read(id: string): ReviewRecord | undefined;
}

/** A ruling on each blocker that is new or was judged. One that the ledger does not hold open or waived is closed. */
export function rulingsOf(findings: Finding[], { marks, isDiff, judged, known, filesOf, read }: Verdicted): Ruling[] {
  const rulings = new Map<string, Ruling>();
  for (const finding of findings.filter(isBlocker)) {
    // A team's decision is read anew for each review, so nothing of it is remembered here.
    const state = isOpen(finding) ? "open" : finding.waiver && !finding.waiver.decision ? "waived" : undefined;
    const texts = new Set<string>();
    for (const wording of wordingsOf(finding)) {
      const { origin = "" } = wording;
      const earlier = known.get(origin)?.[0];
      if (!state || (earlier && !judged.has(origin))) continue;
      const paths = filesOf(wording);
      const files = marks.filter(({ path }) => paths.length === 0 || paths.includes(path));
      const turn = (earlier?.turn ?? -1) + 1;
      const text = textOfWording(wording, files, isDiff);
      // One ruling serves for all the wordings of a finding that are about the same text.
      if (earlier || !texts.has(JSON.stringify(text)))
        rulings.set(origin, { origin, id: finding.id, turn, state, ...text });
      texts.add(JSON.stringify(text));
    }
  }
  const closed = [...judged].flatMap(([origin, blocker]) =>
    rulings.has(origin) ? [] : closingOf(blocker, marks, read),
  );
  return [...rulings.values(), ...closed];
}
