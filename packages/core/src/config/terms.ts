import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { DelphiConfigError } from "../errors.js";
import { isObject } from "../json.js";
import { emptyTree } from "../system/commits.js";
import { decodeText } from "../system/decode.js";
import { git, tryGit } from "../system/git.js";
import { objectsNamed } from "../system/objects.js";
import { CONFIG_FILE, isInside, projectPath } from "../system/project.js";
import { type ConfigFile, keyIn, parseConfig, readConfig } from "./file.js";
import { parseJsonc, shown } from "./jsonc.js";
import { configSchema, type Settings } from "./schema.js";
import { respell } from "./spelling.js";

/** The settings that govern what a change is judged on, and that the change itself must not be able to rewrite. */
export interface Terms {
  /** Globs of files that a walkthrough leaves out, and that no seat can look up. They start at the project's root. */
  ignore: string[];
  rules: { paths?: string[]; text: string }[];
}

export interface TermsOfFile extends Terms {
  /** Of the config, from the project's root. */
  path: string;
}

const NESTED_CONFIGS = `:(glob)*/**/${CONFIG_FILE}`;

export function termsOf(settings: Pick<Settings, "ignore" | "rules"> = {}): Terms {
  return { ignore: settings.ignore?.filter(Boolean) ?? [], rules: settings.rules ?? [] };
}

/** What follows the project's absolute path in a pattern that starts with it, by any link. */
function afterRoot(root: string, pattern: string): string | undefined {
  const names = pattern.split(/[/\\]/);
  const isRoot = (path: string) =>
    isAbsolute(path) &&
    existsSync(path) &&
    realpathSync(path) === realpathSync(root) &&
    // In a project at `/app`, the pattern `/app/data` may well mean its folder `app`.
    !existsSync(join(root, path));
  const last = names.findIndex((_, at) => isRoot(names.slice(0, at + 1).join("/")));
  return last < 0 ? undefined : names.slice(last + 1).join("/");
}

/** The terms of a config that is in force. An absolute path in its `ignore` would hide nothing, and is an error. */
export function checkedTerms(root: string, file: ConfigFile | null): Terms {
  for (const [at, pattern] of file?.settings.ignore?.entries() ?? []) {
    const rest = afterRoot(root, pattern.replace(/^!/, ""));
    if (!file || rest === undefined) continue;
    throw new DelphiConfigError(
      `${keyIn(file, ["ignore", at])} holds the project's absolute path, so it would match nothing. From the project's root, write ${JSON.stringify(`/${rest || "**"}`)}; in a subfolder's config, start from that folder.`,
    );
  }
  return termsOf(file?.settings);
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
  const only: (keyof Settings)[] = ["ignore", "rules", "lookups"];
  return readConfig(origin, only) ?? parseConfig(git(root, ["cat-file", "blob", `:0:${path}`]), origin, only);
}

/** The terms of the configs in the project's folders. Folders that git ignores are not searched. */
export function nestedTerms(root: string, hasLookups: boolean): { files: TermsOfFile[]; warnings: string[] } {
  // A config that holds a key is often ignored by name, and still counts.
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", `--exclude=!${CONFIG_FILE}`];
  const listed = existsSync(join(root, ".git")) ? tryGit(root, [...list, "--", NESTED_CONFIGS]) : "";
  const paths = [...new Set(listed?.split("\0"))].filter((path) => posix.basename(path) === CONFIG_FILE).sort();
  const found = paths.map((path) => {
    const file = readNestedConfig(root, path);
    if (hasLookups && file.settings.lookups === 0) {
      throw new DelphiConfigError(
        `${keyIn(file, ["lookups"])} cannot be turned off for one folder. Set "lookups": 0 in the project's config, or remove it and list the folder's private files under "ignore".`,
      );
    }
    return { path, terms: checkedTerms(root, file) };
  });
  const warnings = found
    .filter(({ terms }) => terms.ignore.some((pattern) => pattern.startsWith("!")))
    .map(
      ({ path }) => `${shown(path)}: a "!" in a folder's ignore takes nothing back. List only what is to be hidden.`,
    );
  return { files: found.map(({ path, terms }) => ({ path, ...rebased(terms, path) })), warnings };
}

/** These settings in a config's text, whatever else is wrong with it. Text that does not parse has none. */
function settingsIn(text: string): Pick<Settings, "ignore" | "rules" | "checks"> {
  try {
    const settings = respell(configSchema, parseJsonc(text, CONFIG_FILE).value, []);
    const { ignore, rules, checks }: Record<string, unknown> = isObject(settings) ? settings : {};
    const { shape } = configSchema;
    return {
      ignore: shape.ignore.safeParse(ignore).data,
      rules: shape.rules.safeParse(rules).data,
      checks: shape.checks.safeParse(checks).data,
    };
  } catch {
    return {};
  }
}

/** The `checks` of the project's config as it is committed. */
export function committedChecks(root: string): string[] {
  const name = `HEAD:${CONFIG_FILE}`;
  const bytes = objectsNamed(root, [name]).get(name);
  return (bytes && settingsIn(decodeText(bytes) ?? "").checks?.filter(Boolean)) ?? [];
}

/** The configs that a commit has. One that cannot be read has no terms, so that a later commit can mend it. */
function readConfigsAt(root: string, commit: string, rootConfig: string): TermsOfFile[] {
  const nested = git(root, ["diff-tree", "-r", "-z", "--name-only", emptyTree(commit), commit, "--", NESTED_CONFIGS]);
  const paths = [rootConfig, ...nested.split("\0")];
  const canBeAsked = (path: string) => path !== "" && !/[\r\n]|^\.\.?\//.test(path);
  const blobs = objectsNamed(
    root,
    paths.filter(canBeAsked).map((path) => `${commit}:${path}`),
  );
  return paths.flatMap((path, at) => {
    const bytes = blobs.get(`${commit}:${path}`);
    if (!bytes) return [];
    const terms = termsOf(settingsIn(decodeText(bytes) ?? ""));
    return { path, ...(at === 0 ? terms : rebased(terms, path)) };
  });
}

let lastRead: { key: string; configs: TermsOfFile[] } | undefined;

/** A review asks for its base's several times, and each reading walks the whole tree. */
function configsAt(root: string, commit: string | null, rootConfig: string): TermsOfFile[] {
  if (!commit) return [];
  if (!rootConfig) return configsAt(root, commit, CONFIG_FILE).filter(({ path }) => path !== CONFIG_FILE);
  const key = JSON.stringify([root, commit, rootConfig]);
  if (lastRead?.key !== key) lastRead = { key, configs: readConfigsAt(root, commit, rootConfig) };
  return lastRead.configs;
}

/** The terms as they stand in the commit with this id, from the config at `rootConfig` and those in folders. */
export function termsAt(root: string, commit: string | null, rootConfig = CONFIG_FILE): Terms {
  return joinTerms(configsAt(root, commit, rootConfig));
}

/**
 * The rules for a change. A config that git tracks governs it as it stood in the base, and one that the change adds
 * does not govern it. Any other is the user's own, and counts as it is.
 */
export function rulesForChange(
  { root, path, termsByFile }: { root: string; path: string | null; termsByFile: TermsOfFile[] },
  { base, head }: { base: string | null; head: string },
): Terms["rules"] {
  const inUse = path && isInside(root, path) ? projectPath(root, path) : "";
  const notAmong = (files: TermsOfFile[]) => (one: TermsOfFile) => !files.some(({ path }) => path === one.path);
  const inBase = configsAt(root, base, inUse);
  const others = termsByFile.filter(({ rules }) => rules.length > 0).filter(notAmong(inBase));
  const own = others.length > 0 ? others.filter(notAmong(configsAt(root, head, inUse))) : [];
  return joinTerms([...own, ...inBase]).rules;
}
