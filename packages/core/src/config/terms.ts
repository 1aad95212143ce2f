import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isObject } from "../json.js";
import { decodeText } from "../system/decode.js";
import { git, gitEnv, gitFailed, tryGit } from "../system/git.js";
import { CONFIG_FILE } from "../system/project.js";
import { type ConfigFile, parseConfig, readConfig } from "./file.js";
import { parseJsonc, shown } from "./jsonc.js";
import { configSchema, type Settings } from "./schema.js";
import { respell } from "./spelling.js";

/** The settings that govern what a change is judged on, and that the change itself must not be able to rewrite. */
export interface Terms {
  /** Globs of files that a walkthrough leaves out, and that no seat can look up. They start at the project's root. */
  ignore: string[];
  rules: { paths?: string[]; text: string }[];
}

const NESTED_CONFIGS = `:(glob)*/**/${CONFIG_FILE}`;

export function termsOf(settings: Pick<Settings, "ignore" | "rules"> = {}): Terms {
  return { ignore: settings.ignore?.filter(Boolean) ?? [], rules: settings.rules ?? [] };
}

export function joinTerms(all: Terms[]): Terms {
  return { ignore: all.flatMap(({ ignore }) => ignore), rules: all.flatMap(({ rules }) => rules) };
}

/** The terms of the config at `path`, with globs that mean the same from the root as they did from its folder. */
function rebased({ ignore, rules }: Terms, path: string): Terms {
  // A glob has no escape for a brace or a backslash, so `?` stands for those.
  const literal = (mark: string) => ("[]".includes(mark) ? `\\${mark}` : "*?".includes(mark) ? `[${mark}]` : "?");
  const folder = `/${posix.dirname(path)}/`.replace(/[[\]*?{}\\]/g, literal);
  const fromRoot = (pattern: string): string => {
    if (pattern.startsWith("!")) return `!${fromRoot(pattern.slice(1))}`;
    // As in a .gitignore, a pattern with no slash before its end fits at any depth. Windows users write backslashes.
    const isAnchored = /\/.|\\[^[\]{}() !#]/.test(pattern);
    return folder + (isAnchored ? pattern.replace(/^\.?[/\\](?![[\]{}() !#])|^\.?\//, "") : `**/${pattern}`);
  };
  return {
    // A `!` here could take back what the root's config hides.
    ignore: ignore.filter((pattern) => !pattern.startsWith("!")).map(fromRoot),
    rules: rules.map(({ paths, text }) => ({ paths: paths?.length ? paths.map(fromRoot) : [folder], text })),
  };
}

/** A sparse checkout lacks the file, while the seats can still read its folder. So git's index stands in for it. */
function readNestedConfig(root: string, path: string): ConfigFile {
  const origin = { path: join(root, path), trusted: false };
  const only: (keyof Terms)[] = ["ignore", "rules"];
  return readConfig(origin, only) ?? parseConfig(git(root, ["cat-file", "blob", `:0:${path}`]), origin, only);
}

/** The terms of the configs in the project's folders. Folders that git ignores are not searched. */
export function nestedTerms(root: string): Terms & { warnings: string[] } {
  // A config that holds a key is often ignored by name, and still counts.
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", `--exclude=!${CONFIG_FILE}`];
  const listed = existsSync(join(root, ".git")) ? tryGit(root, [...list, "--", NESTED_CONFIGS]) : "";
  const paths = [...new Set(listed?.split("\0"))].filter((path) => posix.basename(path) === CONFIG_FILE).sort();
  const found = paths.map((path) => ({ path, terms: termsOf(readNestedConfig(root, path).settings) }));
  const warnings = found
    .filter(({ terms }) => terms.ignore.some((pattern) => pattern.startsWith("!")))
    .map(
      ({ path }) => `${shown(path)}: a "!" in a folder's ignore takes nothing back. List only what is to be hidden.`,
    );
  return { ...joinTerms(found.map(({ path, terms }) => rebased(terms, path))), warnings };
}

/** The terms in a config's text, whatever else is wrong with its settings. Text that does not parse has none. */
export function termsIn(text: string): Terms {
  try {
    const settings = respell(configSchema, parseJsonc(text, CONFIG_FILE).value, []);
    const { ignore, rules } = isObject(settings) ? settings : { ignore: [], rules: [] };
    const { shape } = configSchema;
    return termsOf({ ignore: shape.ignore.safeParse(ignore).data, rules: shape.rules.safeParse(rules).data });
  } catch {
    return termsOf();
  }
}

/** Those of these files that the commit has. Links within the commit are followed. */
function filesAt(root: string, commit: string, paths: string[]): Map<string, Buffer> {
  const args = ["cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks"];
  const input = paths.map((path) => `${commit}:${path}\n`).join("");
  const run = spawnSync("git", args, { cwd: root, input, env: gitEnv(), maxBuffer: 1 << 30, windowsHide: true });
  if (run.status !== 0) throw gitFailed(root, args, run.error?.message ?? String(run.stderr));
  const files = new Map<string, Buffer>();
  let at = 0;
  for (const path of paths) {
    const start = run.stdout.indexOf("\n", at) + 1;
    const [, type, size] = /^(\w+) (\d+)\n$/.exec(run.stdout.toString("utf8", at, start)) ?? [];
    if (type === "blob") files.set(path, run.stdout.subarray(start, start + Number(size)));
    at = type ? start + Number(size) + 1 : start;
  }
  return files;
}

/**
 * The terms as they stand in a commit, from the config at `rootConfig` and those in folders. `paths` are the configs
 * that the commit has. One that cannot be read has no terms, so that a later commit can mend it.
 */
export function termsAt(root: string, commit: string | null, rootConfig = CONFIG_FILE): Terms & { paths: string[] } {
  if (!commit) return { ...termsOf(), paths: [] };
  const emptyTree = git(root, ["hash-object", "-t", "tree", "--stdin"], "");
  const nested = git(root, ["diff-tree", "-r", "-z", "--name-only", emptyTree, commit, "--", NESTED_CONFIGS])
    .split("\0")
    .filter(Boolean);
  const canBeAsked = (path: string) => !/[\r\n]|^\.\.?\//.test(path);
  const files = filesAt(root, commit, [rootConfig, ...nested].filter(canBeAsked));
  const termsOfFile = (path: string) => termsIn(decodeText(files.get(path) ?? Buffer.alloc(0)) ?? "");
  return {
    ...joinTerms([termsOfFile(rootConfig), ...nested.map((path) => rebased(termsOfFile(path), path))]),
    paths: [...files.keys()],
  };
}
