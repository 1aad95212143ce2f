import { termsAt } from "../../config/terms.js";
import type { Background } from "../../subject/background.js";
import { findRange, type Range } from "../../subject/change/range.js";
import { maskName } from "../../subject/file-name.js";
import { type Hidden, snapshotOf } from "../../subject/snapshot/snapshot.js";
import { changedPaths } from "../../system/commits.js";
import { git } from "../../system/git.js";
import { digestOf } from "../../system/hash.js";
import { clipToTokens } from "../../system/tokens.js";
import { decisionsForChange } from "../decisions.js";
import { SPECIFICATION_FILE } from "../design/files.js";
import { featureOf } from "../documents/feature.js";
import { subjectOfDocuments } from "../documents/subject.js";
import { workOfDocuments } from "../documents/work.js";
import { type Gather, givenContext, type Project } from "../mode.js";
import { checkOwnTerms, labelsOf, targetOf } from "../walkthrough/target.js";
import { checklistOf } from "./checklist.js";
import { evidenceOfAcceptance } from "./evidence.js";
import { editedSince } from "./files.js";
import { designOfSprint } from "./gate.js";
import { drawnCriteria, keepList, keptList, statedCriteria } from "./list.js";
import { sourceOf } from "./specification.js";

/** The level goes by the lines to be read, and a criterion stands for about this many of code and tests. */
const LINES_PER_CRITERION = 40;
const CHANGED_FILES_TOKENS = 2000;

/** The project at the head, and the names of the files that have changed since `base`. */
async function backgroundOf(
  { root }: Project,
  { head, base }: Pick<Range, "head" | "base">,
  isOwnWork: boolean,
  hidden: Hidden,
): Promise<Background> {
  const patterns = [...hidden.patterns, termsAt(root, base).ignore];
  const snapshot = await snapshotOf(root, { head, isOwnWork, overlay: new Map() }, { ...hidden, patterns });
  const files = await snapshot.files();
  const changed = base ? changedPaths(root, base, head).filter((path) => files.has(path)) : [];
  const label = changed.length > 0 ? "The files that the branch changed. Start there" : "The project's folders";
  const folders = new Set([...files.keys()].map((path) => path.replace(/\/[^/]*$/, "/")));
  const text = (changed.length > 0 ? changed : [...folders]).map(maskName).join("\n");
  return {
    snapshot,
    governing: [],
    notes: (_sections, room) => [{ label, text: clipToTokens(text, Math.min(room, CHANGED_FILES_TOKENS)) }],
    warnings: [],
  };
}

export const gather: Gather = async (request, project) => {
  const { root, store, index } = project;
  const target = targetOf(request);
  const range = await findRange(root, request.base, target);
  const { head, branch } = range;
  const labels = labelsOf(target);
  const hasTerms = !labels.head_ref || (await checkOwnTerms(project, range));
  const feature = featureOf(root, branch, head);
  // A feature is all of its branch, also what has been pushed.
  const forkPoint = request.base || labels.head_ref ? null : feature.forkPoint();
  const base = forkPoint && forkPoint !== head ? forkPoint : range.base;

  const source = await sourceOf(request, project, feature, labels.head_ref && head);
  const { documents, approvedYaml } = source;
  const decided = await decisionsForChange(root, { base, head });
  const read = subjectOfDocuments("acceptance", documents, await givenContext(request, project, hasTerms), decided);
  const stated = approvedYaml ? { criteria: [], sections: read.sections } : await statedCriteria(read.sections);
  const yaml = approvedYaml ?? keptList(store, read);
  const criteria = stated.criteria.length > 0 || !yaml ? stated.criteria : await drawnCriteria(yaml, read);
  const subject = {
    ...read,
    // However short, a list of criteria is a whole specification.
    input: approvedYaml || stated.criteria.length > 0 ? ("complete" as const) : read.input,
    digest: approvedYaml ? digestOf(read.digest, approvedYaml) : read.digest,
    sections: stated.sections,
    // Listed so that `--continue` and `xp-gate status` name the specification again.
    files: [...(approvedYaml ? [{ path: SPECIFICATION_FILE, left_out: null }] : []), ...read.files],
    lineCount: Math.max(read.lineCount, criteria.length * LINES_PER_CRITERION),
    warnings: [
      ...range.warnings,
      ...read.warnings,
      ...(labels.head_ref ? editedSince(root, base, head, documents) : []),
    ],
  };
  const designReview = approvedYaml && designOfSprint(root, index, feature)?.id;
  const paths = read.files.map(({ path }) => path);
  return {
    subject,
    head,
    base,
    ...labels,
    place: { branch, commit: head, base, documents: paths, is_foreign: labels.head_ref ? true : undefined },
    decisions: decided.decisions,
    relations: workOfDocuments(root, read, feature),
    background: (hidden) => backgroundOf(project, { head, base }, !labels.head_ref, hidden),
    runsChecks: !labels.head_ref,
    checklist: checklistOf({
      criteria,
      tree: git(root, ["rev-parse", `${head}^{tree}`]),
      drawUp: (specification) => keepList(store, read, specification),
    }),
    evidence: range.isCheckedOut ? evidenceOfAcceptance(root, source, head, designReview) : undefined,
  };
};
