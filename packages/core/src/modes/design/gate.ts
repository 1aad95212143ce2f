import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { errnoOf, messageOf } from "../../errors.js";
import { readJson, readRegular, tryReadJson } from "../../evidence/files.js";
import { fileArgument, type GateResult, howToReview, Refusal, runCheck } from "../../evidence/gate.js";
import { keptCopy } from "../../evidence/kept-copy.js";
import { checkPanel } from "../../evidence/panel.js";
import { howItEnded, whoRejected } from "../../evidence/rejection.js";
import { approvalIn, experts, nonBlank } from "../../evidence/schema.js";
import {
  type BlockerInTheWay,
  blockersAgainst,
  inTheWay,
  openOnBranch,
  type StoredBlocker,
  storedBlockers,
} from "../../store/blockers.js";
import { quoteFinder } from "../../store/quotes.js";
import { entriesOfKind, type IndexEntry, isDecided, type ReviewIndex, readIndex } from "../../store/review-index.js";
import { headOf } from "../../system/git.js";
import { objectsNamed } from "../../system/objects.js";
import { repositoryOf } from "../../system/repository.js";
import { type Feature, featureOf } from "../documents/feature.js";
import { documentsOnDisk, existsIn } from "../documents/on-disk.js";
import { lineOfFeature } from "../documents/work.js";
import { DESIGN_FILE, fileHash } from "./files.js";

/** The build gate: the feature's newest design review is an approval, of files that have not changed since. */

const FIELDS = {
  mode: z.literal("design"),
  files: z.array(z.looseObject({ path: nonBlank, sha256: nonBlank })),
  experts,
};

function reviewAgain(paths: string[]): string {
  return howToReview("design", ...(paths.length > 0 ? paths.map(fileArgument) : ["FILE"]));
}

export function changeOf(root: string, file: { path: string; sha256: string }): string | undefined {
  try {
    const isSame = fileHash(readRegular(resolve(root, file.path))) === file.sha256;
    return isSame ? undefined : "has changed since it was approved";
  } catch (error) {
    return errnoOf(error) === "ENOENT" ? "was approved, but is gone" : `cannot be read: ${messageOf(error)}`;
  }
}

/** The design of a feature that is not checked out is in its commit. */
function isCommittedElsewhere(root: string, { commit }: Feature, file: { path: string; sha256: string }): boolean {
  if (!commit || commit === headOf(root)) return false;
  const [bytes] = objectsNamed(root, [`${commit}:${file.path}`]).values();
  return bytes !== undefined && fileHash(bytes) === file.sha256;
}

/** A design was judged against the requirements that were approved then. */
function hasOtherRequirements(index: ReviewIndex, feature: Feature, design: IndexEntry): boolean {
  const approvals = entriesOfKind(index, { mode: "requirements" }).filter(({ verdict }) => verdict === "APPROVED");
  const earlier = approvals.filter(({ sequence }) => sequence < design.sequence);
  const then = earlier.length < approvals.length ? feature.reviewInForce(earlier) : undefined;
  return then !== undefined && then.subject !== feature.reviewInForce(approvals)?.subject;
}

/** A new sprint puts the last one's evidence away. */
export function hasEvidence(root: string, review: string): boolean {
  return keptCopy(root, review) !== undefined || tryReadJson(root, DESIGN_FILE)?.review_id === review;
}

export const designReviews = (index: ReviewIndex): ReviewIndex => entriesOfKind(index, { mode: "design" });

/** The blockers whose quote is in the `approved` files, and the branch's open ones on files that were left out. */
export function blockersAgainstDesign(
  root: string,
  index: ReviewIndex,
  feature: Feature,
  approved: string[],
): BlockerInTheWay[] {
  const blockers = storedBlockers(designReviews(index));
  if (blockers.length === 0) return [];
  const pathLeftOut = ({ paths }: StoredBlocker) =>
    paths.find((path) => !approved.includes(path) && existsIn(root, path));
  // A rejected design on the default branch is not every feature's.
  const isOfFeature = (entry: IndexEntry) =>
    feature.mayBeNamed(entry.branch) || (!feature.isDefaultBranch(entry.branch) && feature.isBuiltOn(entry));
  const leftOut = openOnBranch(blockers.filter(pathLeftOut), isOfFeature).map((one) =>
    inTheWay(one, pathLeftOut(one) ?? ""),
  );
  const findQuote = quoteFinder(documentsOnDisk(root, approved), false);
  return [...leftOut, ...blockersAgainst(blockers, findQuote, () => lineOfFeature(feature))];
}

export function inTheWayOfBuild(root: string, index: ReviewIndex) {
  const feature = featureOf(root);
  const review = feature.reviewInForce(designReviews(index).filter(isDecided));
  const isRejected = review && review.verdict !== "APPROVED";
  return { review, blockers: isRejected ? [] : blockersAgainstDesign(root, index, feature, review?.documents ?? []) };
}

/** The evidence of this review: the work tree's file, or the store's copy if another feature's review has had that since. */
function evidenceOf(root: string, review: IndexEntry, reviews: ReviewIndex): object {
  const { tree } = repositoryOf(root);
  const isLatestHere = reviews.findLast((entry) => entry.tree === tree)?.id === review.id;
  const inFile = tryReadJson(root, DESIGN_FILE);
  const copy = isLatestHere || inFile?.review_id === review.id ? undefined : keptCopy(root, review.id);
  if (copy || inFile) return copy ?? inFile ?? {};
  if (existsSync(join(root, DESIGN_FILE))) return readJson(root, DESIGN_FILE);
  throw new Refusal(`${DESIGN_FILE} is missing`, reviewAgain(review.documents));
}

/** With no review of this feature, only evidence that the store knows nothing of can count, as in a copy of the project. */
function evidenceWithoutReview(root: string, reviews: ReviewIndex, { branch }: Feature): object {
  const newest = reviews.at(-1);
  if (newest) {
    const approved = reviews.findLast(
      ({ verdict, documents }) =>
        verdict === "APPROVED" && documents.length > 0 && documents.every((path) => existsIn(root, path)),
    );
    const hint =
      approved &&
      `If ${approved.documents.join(", ")} is the design of this work too, the same review opens the gate with no model call. ${reviewAgain(approved.documents)}`;
    throw new Refusal(`No design has been approved for the branch ${branch}`, hint);
  }
  if (existsSync(join(root, DESIGN_FILE))) return readJson(root, DESIGN_FILE);
  throw new Refusal(`No design has been approved: ${DESIGN_FILE} is missing`);
}

function checkApproved(root: string, review: IndexEntry, reviews: ReviewIndex): void {
  if (review.verdict === "APPROVED") return;
  const present = ({ documents }: IndexEntry) => documents.filter((path) => existsIn(root, path));
  if (review.documents.length === 0 || present(review).length > 0) {
    const remedy = `Deal with what \`xp-gate report ${review.id}\` shows. ${reviewAgain(present(review))}`;
    throw new Refusal(`The newest design review (${review.id}) ${howItEnded(review)}`, remedy);
  }
  const earlier = reviews.findLast((entry) => entry.branch === review.branch && present(entry).length > 0);
  throw new Refusal(
    `The newest design review (${review.id}) is of files that are gone`,
    reviewAgain(earlier ? present(earlier) : []),
  );
}

function checkDesign(root: string, feature: Feature): string[] {
  const index = readIndex(root);
  const reviews = designReviews(index).filter(isDecided);
  const review = feature.reviewInForce(reviews);
  if (review) checkApproved(root, review, reviews);
  const approved = review?.documents ?? [];
  const [blocker] = blockersAgainstDesign(root, index, feature, approved);
  if (blocker) {
    const remedy = `Put it right, or delete it. ${reviewAgain([...new Set([...approved, blocker.path])])}`;
    throw new Refusal(`${blocker.path} has text that ${whoRejected(blocker)}`, remedy);
  }
  if (review?.is_held)
    throw new Refusal(`The approval ${review.id} wrote no evidence`, `It says why. ${reviewAgain(approved)}`);

  if (review && hasOtherRequirements(index, feature, review)) {
    throw new Refusal("Other requirements have been approved since the design was", reviewAgain(approved));
  }

  const content = review ? evidenceOf(root, review, reviews) : evidenceWithoutReview(root, reviews, feature);
  const evidence = approvalIn(content, DESIGN_FILE, FIELDS);
  const paths = evidence.files.map((file) => file.path);
  if (review && approved.toSorted().join("\0") !== paths.toSorted().join("\0")) {
    throw new Refusal(`${DESIGN_FILE} is for other files than the newest design review`, reviewAgain(approved));
  }
  for (const file of evidence.files) {
    const change = changeOf(root, file);
    if (change && !isCommittedElsewhere(root, feature, file))
      throw new Refusal(`${file.path} ${change}`, reviewAgain(paths));
  }
  return checkPanel(DESIGN_FILE, evidence.experts);
}

/** `feature` is that of the branch which is checked out, unless another is given. */
export function verifyBuild(root: string, feature?: Feature): GateResult {
  return runCheck(reviewAgain([]), () => checkDesign(root, feature ?? featureOf(root)));
}
