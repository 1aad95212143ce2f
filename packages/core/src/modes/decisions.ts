import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Decision } from "../protocol/types.js";
import { textsAt } from "../subject/change/texts-at.js";
import { decisionsText, parseDecisions, readDecisionsFile, stillStanding } from "../subject/decisions.js";
import type { Decoded } from "../system/decode.js";
import { headOf } from "../system/git.js";
import { DECISIONS_FILE } from "../system/project.js";

/** The team's decisions that govern a review. They come from the base, so that a change cannot bring its own. */
export interface DecisionsInForce {
  decisions: Decision[];
  warnings: string[];
}

const NO_DECISIONS: DecisionsInForce = { decisions: [], warnings: [] };

const NOT_YET = `${DECISIONS_FILE} counts as it stood before this work, so what was changed in it does not count yet.`;

const fileAt = async (root: string, commit: string | null): Promise<Decoded> =>
  (await textsAt(root, commit, [DECISIONS_FILE])).get(DECISIONS_FILE) ?? { text: "" };

const parseFile = async (file: Decoded) => parseDecisions(decisionsText(file));

export async function decisionsForChange(
  root: string,
  range: { base: string | null; head: string },
): Promise<DecisionsInForce> {
  const [old, now] = await Promise.all([fileAt(root, range.base), fileAt(root, range.head)]);
  const [before, after] = [old.text, now.text];
  if (before + after === "") return NO_DECISIONS;
  const proposed = await parseFile(now);
  // A change that mends a broken file must be reviewable, or the file could never be mended.
  const decisions = before === after ? proposed : await parseFile(old).catch(() => []);
  const files = await textsAt(root, range.head, [...new Set(decisions.map(({ file }) => file))]);
  const texts = new Map([...files].map(([path, { text }]) => [path, text]));
  const warnings = before === after ? [] : [NOT_YET];
  return { decisions: stillStanding(decisions, texts), warnings };
}

/** A document's base is the last commit. Outside git there is only the file itself. */
export async function decisionsForDocuments(
  root: string,
  documents: { path: string; text: string }[],
): Promise<DecisionsInForce> {
  const path = join(root, DECISIONS_FILE);
  if (!existsSync(path)) return NO_DECISIONS;
  const onDisk = await parseDecisions(readDecisionsFile(root));
  const committed = () => fileAt(root, headOf(root)).then((file) => parseFile(file).catch(() => []));
  const decisions = existsSync(join(root, ".git")) ? await committed() : onDisk;
  const isPending = JSON.stringify(decisions) !== JSON.stringify(onDisk);
  const texts = new Map(documents.map(({ path, text }) => [path, text]));
  const warnings = isPending ? [`${NOT_YET} Commit it.`] : [];
  return { decisions: stillStanding(decisions, texts), warnings };
}
