import { bySeverity, digestOf, type Finding, isOpen, type Mode, parsed } from "@xp-gate/core";
import type * as z from "zod/mini";
import type { Comment } from "./forge.js";

// Each comment opens with a hidden line by which a later run knows it, on any machine. Only that first line is read,
// so nothing that a model or a reply quotes can pass for one. A marker names its mode, so that a design's review
// leaves a walkthrough's comments alone.

/** What tells one finding from another. All but the id are digests. */
interface Traits {
  id: string;
  title: string;
  file: string;
  quote: string;
}

/** An inline comment of ours. */
export interface Thread extends Traits {
  comment: Comment;
  isClosed: boolean;
  /** The digest of the lines that it was posted on, if it came with a suggestion. It can suggest for no others. */
  lines?: string;
}

const NONE = "none";
const FINDING = /^<!-- xp-gate (\S+) (open|closed) (\S+) title=(\w+) file=(\w+) quote=(\w+)(?: lines=(\w+))? -->/;

function short(text: string): string {
  const folded = text.toLowerCase().replace(/\s+/g, "");
  return folded ? digestOf(folded).slice(0, 12) : NONE;
}

export function traitsOf({ id, title, file, quote }: Pick<Finding, keyof Traits>): Traits {
  return { id, title: short(title), file: short(file), quote: short(quote) };
}

export function summaryMarker(mode: Mode): string {
  return `<!-- xp-gate ${mode} summary -->`;
}

export function threadMarker(
  mode: Mode,
  { id, title, file, quote }: Traits,
  isClosed: boolean,
  lines?: string,
): string {
  const digests = `title=${title} file=${file} quote=${quote}${lines ? ` lines=${lines}` : ""}`;
  return `<!-- xp-gate ${mode} ${isClosed ? "closed" : "open"} ${id} ${digests} -->`;
}

export function isFromXpGate(body: string): boolean {
  return body.startsWith("<!-- xp-gate ");
}

/** Data for a comment's first line. */
export function hidden(name: string, data: object): string {
  return `<!-- xp-gate ${name} ${Buffer.from(JSON.stringify(data)).toString("base64")} -->`;
}

export function hiddenIn<T>(body: string, name: string, schema: z.ZodMiniType<T>): T | undefined {
  const [, data = ""] = new RegExp(`^(?:<!-- xp-gate [\\w -]+ -->)?<!-- xp-gate ${name} (\\S+) -->`).exec(body) ?? [];
  return schema.safeParse(parsed(Buffer.from(data, "base64").toString())).data;
}

export function threadsIn(comments: Comment[], mode: Mode): Thread[] {
  return comments.flatMap((comment) => {
    const [, marked, state, id = "", title = "", file = "", quote = "", lines] = FINDING.exec(comment.body) ?? [];
    return marked === mode ? { comment, isClosed: state === "closed", id, title, file, quote, lines } : [];
  });
}

function isPostedFor(thread: Thread, { id, title, quote }: Traits): boolean {
  return thread.id === id && thread.title === title && thread.quote === quote;
}

/** The finding into which this thread's own has since been merged. */
export function mergedInto(thread: Thread, findings: Finding[]): Finding | undefined {
  return findings.find(({ merged = [] }) => merged.some((wording) => isPostedFor(thread, traitsOf(wording))));
}

/**
 * The ways to match a thread with a finding, the surest first. An id alone says nothing, since a machine without the
 * records numbers and words its findings anew. Other words about the same quote take over only an open thread.
 */
const MATCHERS: ((thread: Thread, traits: Traits) => boolean)[] = [
  isPostedFor,
  (thread, { title, file, quote }) => thread.title === title && thread.file === file && thread.quote === quote,
  (thread, { file, quote }) => !thread.isClosed && quote !== NONE && thread.file === file && thread.quote === quote,
  (thread, { title, file }) => !thread.isClosed && thread.title === title && thread.file === file,
];

/** Gives each blocker the thread that any of its wordings has. Of two with an equal claim, an open one gets it. */
export function matchThreads(findings: Finding[], threads: Thread[]): Map<Finding, Thread> {
  const matches = new Map<Finding, Thread>();
  const free = new Set(threads);
  const blockers = bySeverity(findings.filter(({ severity }) => severity !== "minor"));
  const openFirst = blockers.toSorted((a, b) => Number(isOpen(b)) - Number(isOpen(a)));
  for (const fits of MATCHERS) {
    for (const finding of openFirst.filter((one) => !matches.has(one))) {
      const wordings = [finding, ...(finding.merged ?? [])].map(traitsOf);
      const [thread] = wordings.flatMap((traits) => [...free].filter((one) => fits(one, traits)));
      if (!thread) continue;
      matches.set(finding, thread);
      free.delete(thread);
    }
  }
  return matches;
}
