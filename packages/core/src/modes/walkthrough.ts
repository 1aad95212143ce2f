import type { ReviewRecord } from "../store/record.js";
import { marksIn } from "../store/rulings.js";
import type { Change, ChangedFile } from "../subject/change/change.js";
import { readChange } from "../subject/change/read-change.js";
import { decisionsOn, noteOfDecisions } from "../subject/decisions.js";
import { type MarkedFile, markedDiff } from "../subject/marks.js";
import type { Section, Subject } from "../subject/subject.js";
import { digestOf } from "../system/hash.js";
import { VERSION } from "../system/package.js";
import { decisionsForChange, NO_DECISIONS } from "./decisions.js";
import { type Gather, type Gathered, givenContext } from "./mode.js";
import { backgroundOfChange } from "./walkthrough-background.js";
import { checkOwnTerms, gatedRange, labelsOf, rangeOf, targetOf } from "./walkthrough-target.js";
import { marksOfChange, workOfChange } from "./walkthrough-work.js";

function summaryOf(file: string, header: string, lines: string[], content: string): Section {
  return { kind: "summary", file, header, heading: "", line: 1, oldLine: 1, lines, rawLines: [content] };
}

function describe({ summary, added, removed, leftOut }: ChangedFile): string {
  return `${summary}, +${added} -${removed}${leftOut ? `, content left out (${leftOut})` : ""}`;
}

function sectionsOf(file: ChangedFile): Section[] {
  const { path, header, hunks, digest } = file;
  if (hunks.length === 0) return [summaryOf(path, header, [`[${describe(file)}]`, ...file.packageChanges], digest)];
  return hunks.map(({ newStart, oldStart, isOneOfCopies, ...hunk }) => ({
    ...hunk,
    kind: "hunk",
    file: path,
    header,
    line: newStart,
    oldLine: oldStart,
  }));
}

function titleOf({ commits }: Change): string {
  const newest = commits.at(-1)?.message.split("\n")[0] ?? "";
  return commits.length > 1 ? `${newest} (and ${commits.length - 1} more)` : newest;
}

/** Of the lines that change, wherever they stand. */
function digestOfLines({ head, files }: Change): string {
  return files.length > 0 ? digestOf(files.map((file) => `${file.digest} ${file.leftOut}`).join()) : head;
}

function subjectOf(change: Change): Omit<Subject, "given"> {
  const { head, files, warnings } = change;
  const places = files.flatMap(({ hunks }) => hunks.map(({ place }) => place));
  const unchanged = summaryOf("", "", ["[Taken together, these commits change no file.]"], head);
  return {
    mode: "code-walkthrough",
    input: "complete",
    title: titleOf(change),
    digest: places.some(Boolean) ? digestOf(digestOfLines(change), places.join()) : digestOfLines(change),
    sections: files.length > 0 ? files.flatMap(sectionsOf) : [unchanged],
    files: files.map((file) => ({ path: file.path, left_out: file.leftOut })),
    marks: files.length > 0 ? marksOfChange(change) : [markedDiff("", [`+${head}`])],
    lineCount: files.reduce((sum, file) => sum + (file.leftOut ? 0 : file.added + file.removed), 0),
    outline: files.map((file) => `${file.path}: ${describe(file)}`).join("\n"),
    warnings,
  };
}

export const gather: Gather = async (request, place) => {
  const { root, config } = place;
  const target = targetOf(request);
  const range = await rangeOf(request, target, root);
  const { head, base, commits, branch } = range;
  const labels = labelsOf(target);
  const hasTerms = !labels.head_ref || (await checkOwnTerms(place, range));
  // All that the reading of a range depends on.
  const key = digestOf(VERSION, base, commits.map(({ id }) => id).join(), config.path, ...config.ignore);
  const last = place.lastReview(branch);
  const hasNone = last?.reading?.key === key && last.reading.has_decisions === false;
  const { decisions, warnings: pending } = hasNone ? NO_DECISIONS : await decisionsForChange(root, range);
  const context = await givenContext(request, place, hasTerms);
  const givenWith = (files: Subject["files"]) => [...context, ...noteOfDecisions(decisionsOn(decisions, files))];
  const ofRange = [...range.warnings, ...pending];

  let change: Promise<Change> | undefined;
  const readOnce = () => (change ??= readChange(root, config, range));

  async function read(): Promise<Subject> {
    const whole = await readOnce();
    const subject = subjectOf(whole);
    const { digest: patch, warnings } = subject;
    // What is read of a submodule depends on its checkout too, so that reading is never recalled.
    const reading = { key: whole.files.some((file) => file.isSubmodule) ? digestOf(key, patch) : key, patch, warnings };
    const has_decisions = decisions.length + pending.length > 0;
    return {
      ...subject,
      given: givenWith(subject.files),
      reading: { ...reading, has_decisions },
      warnings: [...ofRange, ...warnings],
    };
  }

  function recall(record: ReviewRecord): Gathered["subject"] | undefined {
    const { title, files, reading, input } = record;
    if (reading?.key !== key || !record.marks) return undefined;
    const [given, warnings] = [givenWith(files), [...ofRange, ...reading.warnings]];
    return { title, input, digest: reading.patch, files, marks: marksIn(record), reading, given, warnings, read };
  }

  async function wholePush(): Promise<MarkedFile[]> {
    const whole = request.base && !labels.head_ref ? await gatedRange(root, undefined, target) : undefined;
    const isLeftOut = whole?.commits.some(({ id }) => !commits.some((commit) => commit.id === id));
    return whole && isLeftOut ? marksOfChange(await readChange(root, config, whole)) : [];
  }

  function olderOf(whole: Change): Gathered["older"] {
    const hasCopies = whole.files.some(({ hunks }) => hunks.some(({ isOneOfCopies }) => isOneOfCopies));
    return { digest: digestOfLines(whole), fits: (entry) => !hasCopies || entry.head === head };
  }

  const subject = (last && recall(last)) ?? (await read());
  return {
    subject,
    head,
    base,
    branch,
    ...labels,
    decisions,
    relations: workOfChange(root, range, subject.marks, wholePush),
    ...(change && { older: olderOf(await change) }),
    ...(range.isCheckedOut && { attested: { mode: "code-walkthrough", head, base, branch, patch: subject.digest } }),
    background: async (hidden) =>
      backgroundOfChange(await readOnce(), { ...place, branch }, hidden, request.text ?? ""),
  };
};
