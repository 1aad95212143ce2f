import type { Change, ChangedFile } from "../../subject/change/change.js";
import { readChange } from "../../subject/change/read-change.js";
import { digestOfChange } from "../../subject/change-digest.js";
import { decisionsOn, noteOfDecisions } from "../../subject/decisions.js";
import { languageOf, type Section, type Subject } from "../../subject/subject.js";
import { decisionsForChange } from "../decisions.js";
import { type Gather, givenContext } from "../mode.js";
import { backgroundOfChange } from "./background.js";
import { evidenceOfRange } from "./evidence.js";
import { blockersForLeaks } from "./leaks.js";
import { checkOwnTerms, labelsOf, rangeOf, targetOf } from "./target.js";
import { workOfChange } from "./work.js";

function summaryOf(file: string, header: string, lines: string[], content: string): Section {
  return { kind: "summary", file, header, heading: "", line: 1, oldLine: 1, lines, rawLines: [content] };
}

function describe({ summary, added, removed, leftOut }: ChangedFile): string {
  return `${summary}, +${added} -${removed}${leftOut ? `, content left out (${leftOut})` : ""}`;
}

function sectionsOf(file: ChangedFile): Section[] {
  const { path, header, hunks, digest } = file;
  if (hunks.length === 0) return [summaryOf(path, header, [`[${describe(file)}]`, ...file.packageChanges], digest)];
  return hunks.map(({ newStart, oldStart, ...hunk }) => ({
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

function subjectOf(change: Change): Omit<Subject, "given"> {
  const { head, files, warnings } = change;
  const unchanged = summaryOf("", "", ["[Taken together, these commits change no file.]"], head);
  return {
    mode: "code-walkthrough",
    input: "complete",
    title: titleOf(change),
    digest: digestOfChange(change),
    sections: files.length > 0 ? files.flatMap(sectionsOf) : [unchanged],
    files: files.map((file) => ({ path: file.path, left_out: file.leftOut })),
    lineCount: files.reduce((sum, file) => sum + (file.leftOut ? 0 : file.added + file.removed), 0),
    outline: files.map((file) => `${file.path}: ${describe(file)}`).join("\n"),
    warnings,
  };
}

export const gather: Gather = async (request, project) => {
  const { root, config } = project;
  const target = targetOf(request);
  const range = await rangeOf(request, target, root);
  const { head, base, branch } = range;
  const labels = labelsOf(target);
  const hasTerms = !labels.head_ref || (await checkOwnTerms(project, range));
  const [change, { decisions, warnings }, context] = await Promise.all([
    readChange(root, config, range),
    decisionsForChange(root, range),
    givenContext(request, project, hasTerms),
  ]);
  const read = subjectOf(change);
  const subject = {
    ...read,
    given: [...context, ...noteOfDecisions(decisionsOn(decisions, read.files))],
    warnings: [...range.warnings, ...warnings, ...read.warnings],
  };
  return {
    subject,
    head,
    base,
    ...labels,
    place: { branch, commit: head, base, documents: [], is_foreign: labels.head_ref ? true : undefined },
    snapshotId: `${base}..${head}`,
    decisions,
    relations: workOfChange(root, range, subject),
    background: (hidden) =>
      backgroundOfChange(change, { ...project, branch }, hidden, request.text ?? "", !labels.head_ref),
    runsChecks: !labels.head_ref,
    evidence: range.isCheckedOut ? evidenceOfRange(root, range, subject.digest) : undefined,
    foundByCode: blockersForLeaks(change.leaks, languageOf(subject), range.workCommit),
    ignoredBeyondBase: change.files.flatMap((file) =>
      file.leftOut === "ignored" && !file.isIgnoredInBase && !file.isRenamedAcross ? file.path : [],
    ),
    renamedAcross: change.files.flatMap((file) => (file.isRenamedAcross ? file.path : [])),
  };
};
