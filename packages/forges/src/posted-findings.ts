import { bySeverity, digestOf, type Finding, isOpen, SEVERITIES } from "@xp-gate/core";
import * as z from "zod/mini";

// A comment names a finding by its id, but a machine without the records numbers the findings anew. So the summary
// keeps a hidden list of what each id has stood for, and a comment is applied to a finding's words, never to its id.

export const PostedFinding = z.object({
  id: z.string(),
  /** A digest of the title, the file and the quote. */
  key: z.string(),
  severity: z.enum(SEVERITIES),
  /** Kept for a blocker while it is open. */
  words: z.optional(z.object({ title: z.string(), file: z.string(), quote: z.string() })),
});
export type PostedFinding = z.infer<typeof PostedFinding>;

/** In bytes of JSON. In base64, and with the summary's text, that stays under GitHub's 65,536 characters. */
const ROOM = 11_000;
const LONGEST_WORDS = 200;

type Wording = Pick<Finding, "title" | "file" | "quote" | "line">;

const wordingsOf = (finding: Finding): Wording[] => [finding, ...(finding.merged ?? [])];
const textOf = ({ title, file, quote }: Wording) => JSON.stringify([title, file, quote]);

/**
 * The line counts only where another finding has the same words. A finding that code raised has no votes and no
 * quote, so its origin counts too.
 */
function keyOf(wording: Wording, finding: Finding, all: Finding[]): string {
  const hasTwin = all.some(
    (other) => other !== finding && other.title === wording.title && textOf(other) === textOf(wording),
  );
  const origin = finding.votes.length === 0 && String(finding.origin);
  return digestOf(textOf(wording), hasTwin && wording.line, origin).slice(0, 16);
}

/** The finding that has the posted words, if it has not become graver since. */
export function findingPostedAs({ key, severity }: PostedFinding, all: Finding[]): Finding | undefined {
  const found = all.find((finding) => wordingsOf(finding).some((wording) => keyOf(wording, finding, all) === key));
  return found && SEVERITIES.indexOf(found.severity) >= SEVERITIES.indexOf(severity) ? found : undefined;
}

/** The list with these findings first. When room runs short the words go, from the end, and then the oldest entries. */
export function withFindings(earlier: PostedFinding[], findings: Finding[]): PostedFinding[] {
  const clip = (text: string) => text.slice(0, LONGEST_WORDS);
  const present = bySeverity(findings).map((finding): PostedFinding => {
    const { id, severity, title, file, quote } = finding;
    const words = isOpen(finding) ? { title: clip(title), file: clip(file), quote: clip(quote) } : undefined;
    return { id, key: keyOf(finding, finding, findings), severity, words };
  });
  const past = earlier.filter(({ id, key }) => !present.some((one) => one.id === id && one.key === key));
  let room = ROOM;
  const fits = (value: object) => {
    room -= Buffer.byteLength(`"words":${JSON.stringify(value)},`);
    return room >= 0;
  };
  return [...present, ...past]
    .map(({ words, ...entry }) => ({ entry, words }))
    .filter(({ entry }) => fits(entry))
    .map(({ entry, words }) => (words && fits(words) ? { ...entry, words } : entry));
}
