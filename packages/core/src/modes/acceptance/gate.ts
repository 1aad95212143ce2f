import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { STATE_FOLDER } from "../../evidence/files.js";
import { fileArgument, type GateResult, howToReview, Refusal, runCheck, shortCommit } from "../../evidence/gate.js";
import { checkPanel } from "../../evidence/panel.js";
import { howItEnded, whoRejected } from "../../evidence/rejection.js";
import { commitId, experts, nonBlank, readApproval } from "../../evidence/schema.js";
import { type BlockerInTheWay, inTheWay, openOnBranch, storedBlockers } from "../../store/blockers.js";
import { entriesOfKind, type IndexEntry, isDecided, type ReviewIndex, readIndex } from "../../store/review-index.js";
import { headOf } from "../../system/git.js";
import { SPECIFICATION_FILE } from "../design/files.js";
import { changeOf, designReviews, hasEvidence, verifyBuild } from "../design/gate.js";
import { type Feature, featureOf } from "../documents/feature.js";
import { existsIn } from "../documents/on-disk.js";

/**
 * The acceptance gate: this very commit was approved against a specification that has not changed since,
 * and no specification of the branch has an open blocker.
 */

export const ACCEPTANCE_FILE = `${STATE_FOLDER}/phase-outputs/acceptance-reviewed.json`;

const FIELDS = {
  mode: z.literal("acceptance"),
  review_id: nonBlank,
  commit: commitId,
  files: z.array(z.looseObject({ path: nonBlank, sha256: nonBlank })),
  design_review_id: z.nullable(nonBlank),
  criteria: z
    .array(z.looseObject({ id: nonBlank, status: z.literal(["met", "deferred"]) }))
    .check(z.minLength(1, "must not be empty")),
  experts,
};

const acceptanceReviews = (index: ReviewIndex) => entriesOfKind(index, { mode: "acceptance" });

const reviewAgain = (paths: string[]) => howToReview("acceptance", ...paths.map(fileArgument));

/** The design review that governs this feature, unless its sprint is over. */
export function designOfSprint(root: string, index: ReviewIndex, feature: Feature): IndexEntry | undefined {
  const review = feature.reviewInForce(designReviews(index).filter(isDecided));
  return review && hasEvidence(root, review.id) ? review : undefined;
}

/** The open blockers of every specification on this branch. One's approval says nothing of another's. */
export function inTheWayOfAcceptance(root: string, index: ReviewIndex): { blockers: BlockerInTheWay[] } {
  const feature = featureOf(root);
  // A colleague's branch need not exist here, and is not one that was renamed to this.
  const isOfBranch = ({ branch, is_foreign }: IndexEntry) =>
    is_foreign ? branch === feature.branch : feature.mayBeNamed(branch);
  const open = openOnBranch(storedBlockers(acceptanceReviews(index)), isOfBranch);
  return {
    blockers: open.flatMap((blocker) => {
      const path = blocker.paths.find((one) => existsIn(root, one));
      return path ? inTheWay(blocker, path) : [];
    }),
  };
}

/** A specification's newest review at this commit, for each one where that was a rejection or has a blocker already. */
function rejectionsAt(commit: string | null, index: ReviewIndex): IndexEntry[] {
  const hasSpoken = (entry: IndexEntry) => isDecided(entry) || entry.blockers.some(({ state }) => state === "open");
  const here = acceptanceReviews(index).filter((entry) => entry.commit === commit && hasSpoken(entry));
  const newest = new Map(here.map((entry) => [entry.documents.toSorted().join("\0"), entry]));
  return [...newest.values()].filter(({ verdict }) => verdict !== "APPROVED");
}

function refusalOf(review: IndexEntry, paths: string[]): Refusal {
  const remedy = `Deal with what \`xp-gate report ${review.id}\` shows. ${reviewAgain(paths)}`;
  return new Refusal(`The acceptance review of this commit (${review.id}) ${howItEnded(review)}`, remedy);
}

function checkAcceptance(root: string): string[] {
  const [index, head, feature] = [readIndex(root), headOf(root), featureOf(root)];
  const design = designOfSprint(root, index, feature);
  const rejections = rejectionsAt(head, index);
  const remedyFor = (paths: string[]) => (design ? [] : paths);
  const [blocker] = inTheWayOfAcceptance(root, index).blockers;
  if (blocker) {
    const { id, documents } = blocker.outcome.entry;
    const present = documents.filter((path) => existsIn(root, path));
    const paths = design?.documents.includes(blocker.path) ? [] : present;
    const remedy = `Build or defer what \`xp-gate report ${id}\` shows, or delete the specification. ${reviewAgain(paths)}`;
    throw new Refusal(`${blocker.path} has an open blocker, since ${whoRejected(blocker)}`, remedy);
  }
  if (!existsSync(join(root, ACCEPTANCE_FILE))) {
    const rejection = rejections.at(-1);
    if (rejection) throw refusalOf(rejection, remedyFor(rejection.documents));
    throw new Refusal(`${ACCEPTANCE_FILE} is missing`, reviewAgain(remedyFor(["FILE"])));
  }
  const evidence = readApproval(root, ACCEPTANCE_FILE, FIELDS);
  const paths = evidence.files.map(({ path }) => path);
  const again = reviewAgain(remedyFor(paths.length > 0 ? paths : ["FILE"]));

  const own = rejections.find(({ documents }) => documents.some((path) => paths.includes(path)));
  if (own) throw refusalOf(own, remedyFor(own.documents));
  if (evidence.commit !== head) {
    const fault = `The acceptance is of commit ${shortCommit(evidence.commit)}, but HEAD is ${shortCommit(head)}`;
    throw new Refusal(`${fault}. Only criteria whose files have changed are asked again`, again);
  }
  for (const file of evidence.files) {
    const change = changeOf(root, file);
    if (change) throw new Refusal(`${file.path} ${change}`, again);
  }
  if (design) {
    const build = verifyBuild(root, feature);
    if (!build.ok) throw new Refusal("The sprint's design is not as it was approved", build.reason);
    const readsDesign = design.documents.length > 0 && design.documents.every((path) => paths.includes(path));
    if (!readsDesign && evidence.design_review_id !== design.id) {
      throw new Refusal(`${ACCEPTANCE_FILE} is for another specification than the sprint's`, again);
    }
  }
  const deferred = evidence.criteria.flatMap(({ id, status }) => (status === "deferred" ? id : []));
  return [
    ...(deferred.length > 0 ? [`Deferred, and not met: ${deferred.join(", ")}.`] : []),
    ...rejections.map((other) => `The review of ${other.documents.join(", ") || "another text"} ${howItEnded(other)}.`),
    ...checkPanel(ACCEPTANCE_FILE, evidence.experts),
  ];
}

export function verifyAcceptance(root: string): GateResult {
  return runCheck(reviewAgain([]), () => checkAcceptance(root));
}

/** A sprint with no specification has nothing to be accepted against. */
export function verifyAcceptanceOfSprint(root: string): GateResult {
  return runCheck(reviewAgain([]), () => {
    const hasSpecification =
      existsSync(join(root, SPECIFICATION_FILE)) || designOfSprint(root, readIndex(root), featureOf(root));
    return hasSpecification ? checkAcceptance(root) : [];
  });
}
