import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { keepCopy } from "../../evidence/kept-copy.js";
import type { EvidencePlan } from "../../evidence/write.js";
import { CONTEXT_FILE, namedNotes, readProjectFile } from "../../subject/notes.js";
import { maskSecrets } from "../../subject/secrets.js";
import { headOf } from "../../system/git.js";
import { LAST_ROUND } from "../../terms.js";
import { decisionsForDocuments } from "../decisions.js";
import { textHash } from "../design/files.js";
import { backgroundOfDocuments } from "../documents/background.js";
import { featureOf } from "../documents/feature.js";
import { placeOfDocuments, readDocuments, subjectOfDocuments } from "../documents/subject.js";
import { workOfDocuments } from "../documents/work.js";
import { findingsNote, type Gather, type Project, pathsIn } from "../mode.js";
import { REQUIREMENTS_FILE, requirementsHash } from "./gate.js";

const NO_HEAD =
  "an approval needs a HEAD commit. Make a first commit and run the same review again, which calls no model.";

function evidenceOf(
  { root, branch }: Project,
  text: string,
  context: { path: string; exact: string } | null,
): EvidencePlan {
  const [statement, head] = [maskSecrets(text).text, headOf(root)];
  return {
    file: REQUIREMENTS_FILE,
    subjects: [`branch:${branch}`, `text:${textHash(text)}`],
    fieldsOf: (result, timestamp) => ({
      requirements_statement: statement,
      context_file_used: context?.path ?? null,
      requirements_hash: requirementsHash(statement, context?.exact ?? "", timestamp),
      head_commit: head,
      round: Math.min(result.rounds_used, LAST_ROUND),
      rounds_used: result.rounds_used,
      expert_verdicts: result.experts,
      gaps_found: result.failed_issues.map(({ title, detail }) => (detail ? `${title}: ${detail}` : title)),
      escalation_needed: result.escalation_needed,
    }),
    recordsRejections: true,
    obstacle: head ? undefined : NO_HEAD,
    keep: (evidence) => keepCopy(root, evidence),
    // Every gap of the branch was on this review's ballot.
    blockersInTheWay: () => [],
  };
}

export const gather: Gather = async (request, project) => {
  const { root, cwd } = project;
  const documents = await readDocuments(request, project);
  // The evidence hashes one context file, so the first that is named takes the place of CONTEXT.md.
  const [named, ...more] = pathsIn(request.context);
  const path = named ? resolve(cwd, named) : join(root, CONTEXT_FILE);
  const context = named || existsSync(path) ? await readProjectFile(root, path) : null;
  const given = [
    ...(context ? [context.note] : []),
    ...(await namedNotes(cwd, more, "Context from the author")),
    ...(await findingsNote(request, project)),
  ];
  const decided = await decisionsForDocuments(root, documents);
  const subject = subjectOfDocuments("requirements", documents, given, decided);
  const feature = featureOf(root);
  const work = workOfDocuments(root, subject, feature);
  return {
    subject,
    head: headOf(root),
    base: null,
    place: placeOfDocuments(root, subject, feature),
    decisions: decided.decisions,
    // A branch has one statement, whatever file it is in. After an approval, another statement starts at Round 1.
    relations: {
      ...work,
      changesFileOf: (blocker) =>
        work.changesFileOf(blocker) || blocker.outcomes.some(({ entry }) => entry.branch === feature.branch),
      grewFrom: (entry) => entry.branch === feature.branch,
    },
    background: (hidden) => backgroundOfDocuments(subject, project, hidden),
    evidence: evidenceOf(project, documents.map((document) => document.text).join("\n\n"), context),
  };
};
