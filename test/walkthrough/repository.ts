import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { loadConfig } from "../../packages/core/src/config/config.js";
import { backgroundOfChange } from "../../packages/core/src/modes/walkthrough/background.js";
import { findRange } from "../../packages/core/src/subject/change/range.js";
import { readChange } from "../../packages/core/src/subject/change/read-change.js";
import { searchSnapshot } from "../../packages/core/src/subject/snapshot/search.js";
import { scratchProject } from "../support/project.js";

/** A scratch project whose change is read in this process, by a git that sees the project's HOME alone. */
export function repository(options = {}) {
  const project = scratchProject(options);
  for (const [name, value] of Object.entries(project.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return {
    ...project,
    async change(base = undefined, root = project.root) {
      const range = await findRange(root, base);
      const change = await readChange(root, loadConfig({ root, cwd: root, env: project.env }), range);
      return { ...change, warnings: [...range.warnings, ...change.warnings] };
    },
  };
}

/** Adds a bare repository as a remote, and gives its path. */
export function addRemote(project, name = "origin") {
  const path = join(project.top, `${name}.git`);
  project.git("init", "--bare", "--initial-branch=main", path);
  project.git("remote", "add", name, path);
  return path;
}

/** Commits these files on `main`, and starts a branch from there. */
export function branchFrom(project, files) {
  const base = project.commit(files, "Base");
  project.git("switch", "--create", "work");
  return base;
}

export function commitAll(project, message = "Change") {
  project.git("add", "--all");
  return project.commit({}, message);
}

/** `count` lines that all differ, as one text. */
export function numbered(count, line = (at) => `const value${at} = compute(${at});`) {
  return Array.from({ length: count }, (_, at) => `${line(at + 1)}\n`).join("");
}

/** The lines around each hunk, and what a search of the change's head finds. */
export async function aroundOf(project, change, pattern = ".") {
  const place = {
    root: project.root,
    branch: "work",
    index: [],
    config: loadConfig({ root: project.root, cwd: project.root, env: project.env }),
  };
  const { snapshot, enclosureOf } = await backgroundOfChange(change, place, { patterns: [], paths: [], keys: [] }, "");
  const hunks = change.files.flatMap(({ path, hunks }) => hunks.map((hunk) => ({ file: path, line: hunk.newStart })));
  const found = (await searchSnapshot(snapshot, pattern)).matches.map(({ path, line, text }) => ({ path, line, text }));
  return { enclosures: hunks.map(enclosureOf), found };
}

export const pathsOf = (change) => change.files.map((file) => file.path);
export const fileOf = (change, path) => change.files.find((file) => file.path === path);
export const linesOf = (change, path) => fileOf(change, path).hunks.flatMap((hunk) => hunk.lines);
