import { posix } from "node:path";
import type { Config } from "../../config/config.js";
import { termsAt } from "../../config/terms.js";
import { DelphiInputError } from "../../errors.js";
import { CONFIG_FILE, isInside, projectPath } from "../../system/project.js";
import { maskName } from "../file-name.js";
import { isPrivateFile } from "../private-files.js";
import { LARGEST_TEXT } from "./blobs.js";
import type { Omission } from "./change.js";
import { bytesOf, type LeftOutRule, pathOf, pathsOf, printable } from "./changed-file.js";
import type { Pair } from "./diff-reader.js";
import { generatedRule } from "./generated.js";
import { anyIgnoreMatcher, ignoreMatcher } from "./globs.js";

/**
 * Tells the files that are never sent, whatever they hold: private files, and those that any config's `ignore` names.
 * One of a renamed file's two names is enough, since its diff would show what it held under both.
 */
function withheldRule(root: string, config: Config, base: string | null): (pair: Pair) => Omission | undefined {
  const inBase = termsAt(root, base).ignore;
  const inUse = config.path && isInside(root, config.path) ? projectPath(root, config.path) : CONFIG_FILE;
  const inUseAtBase = inUse === CONFIG_FILE ? [] : termsAt(root, base, inUse).ignore;
  const isIgnored = anyIgnoreMatcher([config.ignore, config.own.ignore, inBase, inUseAtBase]);
  const fitsBase = ignoreMatcher(inBase);
  // A pattern such as `*.json` must not let a change rewrite the config with nobody seeing it.
  const isAgreed = (path: string) => isPrivateFile(path) || (fitsBase(path) && posix.basename(path) !== CONFIG_FILE);
  const isWithheld = (path: string) => isIgnored(path) || isPrivateFile(path);

  return (pair) => {
    const paths = pathsOf(pair);
    if (paths.every(isPrivateFile)) return { leftOut: "private" };
    if (!paths.some(isWithheld)) return undefined;
    return {
      leftOut: paths.some(isIgnored) ? "ignored" : "private",
      isIgnoredInBase: paths.every(isAgreed),
      // Under its other name it may be code, so a person must accept that it goes unread.
      isRenamedAcross: !paths.every(isWithheld),
    };
  };
}

function tooMuchText(cause: string): DelphiInputError {
  return new DelphiInputError(
    `${cause} over ${LARGEST_TEXT >> 20} MB of text, the limit for one review. Take data out of these commits, or name it under "ignore" in ${CONFIG_FILE}. Review code in several pushes.`,
  );
}

/** Decides for each file of one change whether it is left out. It refuses the change once too much is to be sent. */
export async function leftOutRule(
  root: string,
  config: Config,
  base: string | null,
  pairs: Pair[],
): Promise<LeftOutRule> {
  const withheld = withheldRule(root, config, base);
  const generated = await generatedRule(root, base, pairs);
  let total = 0;
  let largest = { name: "", bytes: 0 };

  return (sides, changedLines) => {
    const { old, now, before, after, isTooLarge } = sides;
    if (!isTooLarge && !(now ? after : before)) return { leftOut: "binary" };
    const omission = withheld(sides) ?? generated(sides, changedLines);
    if (omission) return omission;
    // Nothing new goes unread when such a file is only deleted or moved.
    if (isTooLarge && (!now || now.id === old?.id)) return { leftOut: "large" };
    const file = { name: printable(maskName(pathOf(sides))), bytes: bytesOf(changedLines) };
    if (isTooLarge) throw tooMuchText(`${file.name} holds`);
    if (file.bytes > largest.bytes) largest = file;
    total += file.bytes;
    if (total > LARGEST_TEXT) throw tooMuchText(`With ${largest.name} and others, the changed lines hold`);
    return undefined;
  };
}
