import { posix } from "node:path";
import { type Config, termsIn } from "../../config/config.js";
import { CONFIG_FILE, projectPath } from "../../system/project.js";
import { isPrivateFile } from "../private-files.js";
import type { Omission } from "./change.js";
import { pathsOf } from "./changed-file.js";
import type { Pair } from "./diff-reader.js";
import { anyIgnoreMatcher, ignoreMatcher } from "./globs.js";
import { textsAt } from "./texts-at.js";

/**
 * Tells the files that are never sent, whatever they hold: private files, and those that any config's `ignore` names.
 * One of a renamed file's two names is enough, since its diff would show what it held under both.
 */
export async function withheldRule(root: string, config: Config, base: string | null) {
  const inUse = config.path ? [projectPath(root, config.path)] : [];
  const atBase = await textsAt(root, base, [CONFIG_FILE, ...inUse]);
  const ignoreAtBase = (path: string) => termsIn(atBase.get(path)?.text ?? "{}").ignore;
  const isIgnored = anyIgnoreMatcher([config.ignore, config.own.ignore, ...[...atBase.keys()].map(ignoreAtBase)]);
  const fitsBase = ignoreMatcher(ignoreAtBase(CONFIG_FILE));
  // A pattern such as `*.json` must not let a change rewrite the config with nobody seeing it.
  const isAgreed = (path: string) => fitsBase(path) && posix.basename(path) !== CONFIG_FILE;

  return (pair: Pair): Omission | undefined => {
    const paths = pathsOf(pair);
    if (paths.every(isPrivateFile)) return { leftOut: "private" };
    // What is renamed from or to a private name may be code, so it goes unread only as an ignored file does.
    if (!paths.some((path) => isIgnored(path) || isPrivateFile(path))) return undefined;
    return { leftOut: "ignored", isIgnoredInBase: paths.every(isAgreed) };
  };
}
