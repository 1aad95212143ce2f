import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  cacheFolder,
  DelphiError,
  DelphiSetupError,
  digestOf,
  git,
  messageOf,
  type Panel,
  type ReviewRequest,
  RULES,
  VERSION,
} from "@xp-gate/core";
import type { Twin } from "./twin.js";

const BASE_TAG = "base";

/**
 * Where one panel's scratch projects live. Another panel, or another version's prompts, must not inherit their
 * verdicts, their round counts or their token counts.
 */
export function panelFolder(panel: Panel, env: NodeJS.ProcessEnv): string {
  const seats = panel.seats.flatMap(({ endpoint, model }) => [endpoint, model]);
  return join(cacheFolder(env), "calibration", digestOf(VERSION, ...seats).slice(0, 12));
}

/**
 * Named by content, so that the name says nothing of the twin and an edited case is a new project. The number
 * of look-ups is in the name too, since a review would reuse a verdict that was reached with another number.
 */
export function projectOf(folder: string, twin: Twin, lookups?: number): string {
  const { mode, before, after, message, unchanged } = twin;
  return join(folder, digestOf(JSON.stringify([mode, before, after, message, unchanged, lookups])).slice(0, 12));
}

/** Git sets `GIT_DIR` and its like for hooks and aliases. They would turn every git call here on the user's repository. */
export function leaveUsersRepository(): void {
  for (const name of git(process.cwd(), ["rev-parse", "--local-env-vars"]).split("\n")) delete process.env[name];
}

/** Input for `git fast-import`, which runs no hook, signs nothing and gives the same ids on every machine. */
function historyOf({ before, after, message, unchanged }: Twin): string {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (ref: string, subject: string, files: Twin["after"], parent = "") =>
    `commit ${ref}\ncommitter Author <author@example.com> 1700000000 +0000\n${data(`${subject}\n`)}${parent}` +
    Object.entries(files)
      .map(([path, content]) => `M 100644 inline ${path}\n${data(content)}`)
      .join("");
  const base = `refs/tags/${BASE_TAG}`;
  const first = commit(base, "Start the project", { ...unchanged, ...before });
  return first + commit("refs/heads/main", message, after, `from ${base}\n`);
}

function build(root: string, twin: Twin): void {
  git(root, ["init", "--quiet", "--template="]);
  git(root, ["symbolic-ref", "HEAD", "refs/heads/main"]);
  git(root, ["fast-import", "--quiet"], historyOf(twin));
  git(root, ["-c", "core.autocrlf=false", "read-tree", "--reset", "-u", "HEAD"]);
}

/** Makes the twin's project unless it is there. It gets its name only when whole, so a kill leaves no half of one. */
export function ensureProject(root: string, twin: Twin): void {
  if (existsSync(join(root, ".git"))) return;
  let draft: string | undefined;
  try {
    mkdirSync(dirname(root), { recursive: true });
    draft = mkdtempSync(`${root}-`);
    build(draft, twin);
    renameSync(draft, root);
  } catch (error) {
    if (draft) rmSync(draft, { recursive: true, force: true });
    // Another run made the same project first.
    if (existsSync(join(root, ".git"))) return;
    if (error instanceof DelphiError) throw error;
    throw new DelphiSetupError(
      `The scratch project ${root} cannot be made: ${messageOf(error)}. Set XDG_CACHE_HOME to a folder that you can write to.`,
    );
  }
}

/** Takes a project away with its answers and verdicts. It loses its name first, so a kill leaves no half of one. */
export function discardProject(root: string): void {
  const aside = mkdtempSync(`${root}-`);
  renameSync(root, join(aside, "old"));
  rmSync(aside, { recursive: true, force: true });
}

export function requestFor(root: string, { mode, passage }: Twin): ReviewRequest & { cwd: string } {
  const subject = RULES[mode].isDiff ? { base: `refs/tags/${BASE_TAG}` } : { files: [passage.file] };
  return { mode, cwd: root, writeEvidence: false, ...subject };
}
