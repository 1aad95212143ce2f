import { extname } from "node:path";
import { keepCopy } from "../../evidence/kept-copy.js";
import type { EvidencePlan } from "../../evidence/write.js";
import { type BlockerInTheWay, blockersAgainst, storedBlockers } from "../../store/blockers.js";
import { quoteFinder } from "../../store/quotes.js";
import type { ReviewIndex } from "../../store/review-index.js";
import { tryGit } from "../../system/git.js";
import type { Feature } from "../documents/feature.js";
import { documentsOnDisk } from "../documents/on-disk.js";
import type { Document } from "../documents/subject.js";
import { lineOfFeature } from "../documents/work.js";
import { DESIGN_FILE, hashedFiles, SPECIFICATION_FILE, subjectKeys } from "./files.js";
import { blockersAgainstDesign, designReviews } from "./gate.js";
import { specificationYaml } from "./specification.js";

/** To move a rejected sentence into another of the feature's documents does not fix it. A `>` line only quotes it. */
function movedBlockers(root: string, index: ReviewIndex, feature: Feature, approved: string[]): BlockerInTheWay[] {
  const blockers = storedBlockers(designReviews(index)).filter(({ outcomes }) =>
    outcomes.some(({ entry }) => feature.mayBeNamed(entry.branch)),
  );
  if (blockers.length === 0) return [];
  const endings = new Set([".md", ".txt", ...blockers.flatMap(({ paths }) => paths.filter(Boolean).map(extname))]);
  const written = [
    ["ls-files", "-z", "--others", "--exclude-standard"],
    ["diff", "-z", "--name-only", feature.forkPoint() ?? "HEAD", "--"],
  ].flatMap((args) => tryGit(root, args)?.split("\0") ?? []);
  // Another feature's design may lie in the same work tree. It has a gate of its own.
  const ofOthers = designReviews(index).flatMap(({ branch, documents }) =>
    feature.mayBeNamed(branch) ? [] : documents,
  );
  const known = new Set([...approved, ...ofOthers]);
  const others = documentsOnDisk(
    root,
    written.filter((path) => endings.has(extname(path)) && !known.has(path)),
  );
  const ownWords = others.map(({ path, lines }) => ({ path, lines: lines.filter((line) => !/^\s*>/.test(line)) }));
  return blockersAgainst(blockers, quoteFinder(ownWords, false), () => lineOfFeature(feature));
}

export function evidenceOfDesign(root: string, documents: Document[], feature: Feature): EvidencePlan {
  const paths = documents.flatMap(({ path }) => path || []);
  return {
    file: DESIGN_FILE,
    subjects: subjectKeys(documents),
    fieldsOf: ({ experts }) => ({
      files: hashedFiles(documents),
      experts,
    }),
    consensusFields: { specification_path: SPECIFICATION_FILE },
    companions: {
      [SPECIFICATION_FILE]: async ({ specification }) => specification && specificationYaml(specification, paths),
    },
    keep: (evidence) => keepCopy(root, evidence),
    blockersInTheWay: (index) => [
      ...blockersAgainstDesign(root, index, feature, paths),
      ...movedBlockers(root, index, feature, paths),
    ],
  };
}
