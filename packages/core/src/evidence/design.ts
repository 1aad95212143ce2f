import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { errnoOf, messageOf } from "../errors.js";
import type { ReviewResult } from "../report/result.js";
import { blockersNamed, rulingOn, standingIn } from "../store/blockers.js";
import type { DocketEntry } from "../store/docket.js";
import { existsIn, markedFilesAt } from "../store/unread.js";
import { decodeText } from "../system/decode.js";
import { branchOf } from "../system/git.js";
import { sha256 } from "../system/hash.js";
import { repositoryOf } from "../system/repository.js";
import { isRejection } from "../terms.js";
import { checkNotInFuture, checkPanel, decidedReviews } from "./approval.js";
import { checkConsensus } from "./consensus.js";
import { CONSENSUS_FILE, DESIGN_FILE, OLDER_DESIGN_FILE, readRegular, tryReadJson } from "./files.js";
import { type GateResult, howToReview, Refusal, runCheck } from "./gate.js";
import { blockersOf } from "./rejection.js";
import { nonBlank, readApproval, utcTime, type Writer } from "./schema.js";

const designFields = ({ experts }: Writer) => ({
  mode: z.literal("design"),
  timestamp: utcTime,
  files: z.array(z.looseObject({ path: nonBlank, sha256: nonBlank })),
  experts,
});

const TICKED_BOX = /^([\s>]*(?:(?:[-*+]|\d+[.)])\s+)+)\[[xX]\](?=\s|$)/;

/** Ignores white space at line ends and ticks in task lists, so that saving a design or ticking off a task keeps its approval. */
export function designHash(text: string): string {
  const lines = text.split("\n").map((line) => line.trimEnd().replace(TICKED_BOX, "$1[ ]"));
  return sha256(lines.join("\n").trimEnd());
}

/** Only plain text is compared as text, since a gate loads no detector and no converter. */
function fileHash(bytes: Buffer): string {
  const text = decodeText(bytes);
  return text === null ? sha256(bytes.toString("hex")) : designHash(text);
}

export function designEvidence(files: { path: string; text: string; bytes?: Buffer }[], result: ReviewResult) {
  return {
    files: files.map(({ path, text, bytes }) => ({ path, sha256: bytes ? fileHash(bytes) : designHash(text) })),
    experts: result.experts,
  };
}

function reviewAgain(paths: string[]): string {
  return howToReview("design", ...(paths.length > 0 ? paths.map((path) => path.replace(/^-/, "./-")) : ["FILE"]));
}

function changeOf(root: string, file: { path: string; sha256: string }): string | undefined {
  try {
    return fileHash(readRegular(resolve(root, file.path))) === file.sha256
      ? undefined
      : "has changed since it was approved";
  } catch (error) {
    return errnoOf(error) === "ENOENT" ? "was approved, but is gone" : `cannot be read: ${messageOf(error)}`;
  }
}

/** Of the reviews of version 0.1, until a review works out their rulings: the files whose newest one rejected them. */
function rejectedByName(root: string, reviews: DocketEntry[]): string[] {
  const older = reviews.filter(({ rulings }) => !rulings);
  const verdicts = new Map(older.flatMap(({ files, verdict }) => files.map((path) => [path, verdict] as const)));
  return [...verdicts].flatMap(([path, last]) => (isRejection(last) && existsIn(root)(path) ? path : []));
}

/** Refuses while a blocker stands on a file of this work tree. The seats have read the `approved` files as they are. */
function checkNoBlocker(root: string, reviews: DocketEntry[], approved: string[]): void {
  const [rejected] = rejectedByName(root, reviews);
  if (rejected) throw new Refusal(`${rejected} still stands rejected`, reviewAgain([rejected]));
  const rulings = reviews.flatMap(({ rulings = [] }) => rulings);
  const files = markedFilesAt(root, new Set(rulings.flatMap((ruling) => ruling.files)));
  // Most blockers on record are about files that are long gone, and this runs before each of an agent's edits.
  const paths = new Set(files.map(({ path }) => path));
  const telling = paths.size > 0 ? rulings.filter((ruling) => ruling.files.some((path) => paths.has(path))) : [];
  const blockers = blockersNamed(reviews, telling);
  const read = files.filter(({ path }) => approved.includes(path));
  const unread = files.filter((file) => !read.includes(file));
  const branch = unread.length > 0 ? branchOf(root) : "";
  const isThisBranch = (name: string) => name === branch;
  for (const blocker of blockers) {
    const own = rulingOn(blocker, read);
    const standing = standingIn(blocker, { files: unread, exists: existsIn(root), isThisBranch });
    const { ruling, path } = standing ?? { ruling: own, path: own?.files[0] || approved[0] || "" };
    if (ruling?.state !== "open") continue;
    throw new Refusal(
      `${path} still stands rejected by review ${ruling.entry.id}${blockersOf(root, ruling.entry, ruling.id)}`,
      `Put it right, or delete it. ${reviewAgain(standing ? [...approved, path] : approved)}`,
    );
  }
}

/** The file that holds a design approval of the older package, which names no files and so cannot go stale. */
export function olderDesignFile(root: string): string | undefined {
  if (existsSync(join(root, DESIGN_FILE))) return undefined;
  const consensus = tryReadJson(root, CONSENSUS_FILE);
  if (consensus && !("format" in consensus) && (consensus.mode ?? "design") === "design") return CONSENSUS_FILE;
  return existsSync(join(root, OLDER_DESIGN_FILE)) ? OLDER_DESIGN_FILE : undefined;
}

function checkOlderDesign(root: string): string[] {
  const file = olderDesignFile(root);
  if (!file) throw new Refusal(`No design has been approved: ${DESIGN_FILE} is missing`);
  const warnings = checkConsensus(root, file);
  return [`${file} is the older package's evidence: it cannot show whether the design has changed since.`, ...warnings];
}

function checkDesign(root: string): string[] {
  const reviews = decidedReviews(root, "design");
  const { tree } = repositoryOf(root);
  const newest = reviews.findLast((entry) => entry.tree === tree);
  if (!newest && !existsSync(join(root, DESIGN_FILE))) return checkOlderDesign(root);
  if (newest && newest.verdict !== "APPROVED") {
    const fault = `The newest design review (${newest.id}) ended in ${newest.verdict}${blockersOf(root, newest)}`;
    const exists = existsIn(root);
    const isLeft = ({ files }: DocketEntry) => files.length === 0 || files.some(exists);
    const files = reviews.findLast((entry) => entry.tree === tree && isLeft(entry))?.files.filter(exists) ?? [];
    throw new Refusal(fault, `Deal with what \`xp-gate report ${newest.id}\` shows. ${reviewAgain(files)}`);
  }
  checkNoBlocker(root, reviews, newest?.files ?? []);
  const evidence = readApproval(root, DESIGN_FILE, designFields);
  checkNotInFuture(DESIGN_FILE, evidence.timestamp);
  const paths = evidence.files.map((file) => file.path);
  if (newest && newest.files.toSorted().join("\0") !== paths.toSorted().join("\0")) {
    throw new Refusal(`${DESIGN_FILE} is for other files than the newest design review`, reviewAgain(newest.files));
  }
  for (const file of evidence.files) {
    const change = changeOf(root, file);
    if (change) throw new Refusal(`${file.path} ${change}`, reviewAgain(paths));
  }
  return checkPanel(DESIGN_FILE, evidence.experts);
}

export function verifyBuild(root: string): GateResult {
  return runCheck(reviewAgain([]), () => checkDesign(root));
}
