import { AsyncLocalStorage } from "node:async_hooks";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DelphiInputError, errnoOf } from "../errors.js";

/** Within a dry run, a temporary folder of git objects that every call of git reads beside the repository's own. */
export const scratchObjects = new AsyncLocalStorage<string>();

/** Pins what a user's locale, pager or replace refs could change in git's answers. */
export function gitEnv(): NodeJS.ProcessEnv {
  const { GIT_DIFF_OPTS, GIT_EXTERNAL_DIFF, GIT_LITERAL_PATHSPECS, ...env } = process.env;
  const scratch = scratchObjects.getStore();
  if (scratch) env.GIT_ALTERNATE_OBJECT_DIRECTORIES = JSON.stringify(scratch);
  return { ...env, LC_ALL: "C", GIT_NO_REPLACE_OBJECTS: "1", GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0" };
}

export function gitNotFound(): DelphiInputError {
  return new DelphiInputError("git was not found. Install it, or put it on PATH.");
}

/** Why the git on PATH will not do, if it is too old. This starts a process, so a gate asks only once it is closed. */
export function oldGitFault(): string | undefined {
  const [version, major, minor] = /(\d+)\.(\d+)\S*/.exec(tryGit(".", ["version"]) ?? "") ?? [];
  if (!version || Number(major) > 2 || (Number(major) === 2 && Number(minor) >= 29)) return undefined;
  return `xp-gate needs git 2.29 or later, and this is git ${version}. Upgrade git, or put a newer one first on PATH.`;
}

export function gitFailed(cwd: string, args: string[], complaint: string): DelphiInputError {
  return new DelphiInputError(oldGitFault() ?? `git ${args[0]} failed in ${cwd}: ${complaint.trim()}`);
}

function run(cwd: string, args: string[], input?: string) {
  return spawnSync("git", args, { cwd, input, env: gitEnv(), encoding: "utf8", maxBuffer: 1 << 30, windowsHide: true });
}

/** Git's output without its last newline, or null when git says no or is not installed. */
export function tryGit(cwd: string, args: string[], input?: string): string | null {
  const { status, stdout } = run(cwd, args, input);
  return status === 0 ? stdout.replace(/\n$/, "") : null;
}

/** Git's output without its last newline. */
export function git(cwd: string, args: string[], input?: string): string {
  const { status, stdout, stderr, error } = run(cwd, args, input);
  if (status === 0) return stdout.replace(/\n$/, "");
  throw errnoOf(error) === "ENOENT" ? gitNotFound() : gitFailed(cwd, args, stderr || (error?.message ?? ""));
}

/**
 * What the files of the usual layout say of HEAD, which spares a process. Packed refs, linked work trees and anything
 * else are left to git.
 */
export function plainHead(root: string): { id?: string; branch: string | null } {
  const read = (name: string) => readFileSync(join(root, ".git", name), "utf8").trim();
  try {
    const head = read("HEAD");
    const branch = /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? null;
    const id = branch ? read(`refs/heads/${branch}`) : head;
    if (!process.env.GIT_DIR && /^[0-9a-f]{40}([0-9a-f]{24})?$/.test(id)) return { id, branch };
  } catch {}
  return { branch: null };
}

/** The full id of HEAD, or null outside a repository and before the first commit. */
export function headOf(root: string): string | null {
  return plainHead(root).id ?? tryGit(root, ["rev-parse", "--verify", "--quiet", "HEAD^{commit}"]);
}

/** The present branch, or `HEAD` when there is none. */
export function branchOf(root: string): string {
  const { id, branch } = plainHead(root);
  if (id) return branch ?? "HEAD";
  return tryGit(root, ["symbolic-ref", "--quiet", "HEAD"])?.replace(/^refs\/heads\//, "") ?? "HEAD";
}
