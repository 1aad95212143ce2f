import { existsSync, realpathSync } from "node:fs";
import { DelphiConfigError, DelphiInputError } from "../../errors.js";
import { readGateSettings } from "../../evidence/gate-settings.js";
import type { ReviewRequest } from "../../request.js";
import type { ReviewRecord } from "../../store/record.js";
import { askGit } from "../../subject/change/git-stream.js";
import { findRange, type Range, type WalkthroughTarget } from "../../subject/change/range.js";
import { CONTEXT_FILE } from "../../subject/notes.js";
import { headOf } from "../../system/git.js";
import { isInside, projectPath } from "../../system/project.js";
import { NothingToReview, type Project } from "../mode.js";

export function targetOf({ staged, uncommitted, head, pr }: ReviewRequest): WalkthroughTarget {
  if (head) return { kind: "branch", name: head };
  if (pr) return { kind: "request", number: pr };
  return { kind: uncommitted ? "uncommitted" : staged ? "staged" : "push" };
}

/** How a record tells of its target. */
export function labelsOf(target: WalkthroughTarget): Pick<ReviewRecord, "work" | "head_ref"> {
  if (target.kind === "branch") return { head_ref: target.name };
  if (target.kind === "request") return { head_ref: `#${target.number}` };
  return target.kind === "push" ? {} : { work: target.kind };
}

function whyEmpty(target: WalkthroughTarget, base?: string): string {
  const { head_ref, work } = labelsOf(target);
  const earlier = "name an earlier start with --base REF";
  if (head_ref)
    return `${head_ref} has no commit beyond ${base ?? "the default branch"}. Check the name, or ${earlier}`;
  const cause = base ? `HEAD has no commit beyond ${base}` : "there is no commit that a push would send";
  if (work === "staged")
    return `nothing is staged, and ${cause}. Stage your work with \`git add\`, or use --uncommitted`;
  return work
    ? `no file is changed, and ${cause}. Edit something, or ${earlier}`
    : `${cause}. Commit your work, or ${earlier}`;
}

/** The range as the push gate will count it. */
function gatedRange(root: string, base: string | undefined, target: WalkthroughTarget): Promise<Range> {
  return findRange(root, base, target, readGateSettings(root).push?.branches);
}

export async function rangeOf({ files, base }: ReviewRequest, target: WalkthroughTarget, root: string): Promise<Range> {
  if (files?.length) {
    throw new DelphiInputError(
      "A code walkthrough reviews commits, not files. Leave the file names out, and choose the range with --base REF.",
    );
  }
  const range = await gatedRange(root, base, target);
  if (range.commits.length > 0) return range;
  const message = `The range is empty, so there is nothing to review: ${whyEmpty(target, base)}.`;
  throw new NothingToReview("EMPTY_RANGE", [message, ...range.warnings].join(" "));
}

/**
 * A colleague's work may be what is checked out, as in CI, and must not then set the terms of its own review. This
 * refuses its config, and says whether the project's CONTEXT.md may be used.
 */
export async function checkOwnTerms({ root, config }: Project, { base, commits }: Range): Promise<boolean> {
  const present = headOf(root);
  const isTheirs = commits.some(({ id }) => id === present) || commits.at(-1)?.id === (await mergedIn(root));
  if (!base || !present || !isTheirs) return true;
  const configs =
    config.path && !config.named && existsSync(config.path) ? [config.path, realpathSync(config.path)] : [];
  const paths = configs.flatMap((path) => (isInside(root, path) ? projectPath(root, path) : []));
  const args = ["--literal-pathspecs", "diff-tree", "-r", "-z", "--name-only", base, commits.at(-1)?.id ?? present];
  const changed = (await askGit(root, [...args, "--", CONTEXT_FILE, ...paths])).split("\0");
  const own = paths.find((path) => changed.includes(path));
  if (!own) return !changed.includes(CONTEXT_FILE);
  throw new DelphiConfigError(
    `The work under review is checked out, and it changes ${own}, which must not choose its own panel. Check out the default branch, or name your own config with --config.`,
  );
}

/** A forge's CI checks out a merge of the request, whose second parent is the request's head. */
function mergedIn(root: string): Promise<string> {
  return askGit(root, ["rev-parse", "--quiet", "--verify", "HEAD^2"], { allow: 1 });
}
