import { join, resolve } from "node:path";
import { DelphiConfigError } from "../errors.js";
import { CONFIG_FILE, projectPath, userFolder } from "../system/project.js";
import { CHINESE_LEVELS, LAST_ROUND, LEVELS, type Level } from "../terms.js";
import { type ConfigFile, readConfig } from "./file.js";
import type { Settings } from "./schema.js";
import { checkedTerms, joinTerms, nestedTerms, type Terms, type TermsOfFile } from "./terms.js";

export type { Terms };

/** `ignore` and `rules` are those of the file in use, followed by those of the configs in the project's folders. */
export interface Config extends Terms {
  /** Absolute, or null when there is no config file. */
  path: string | null;
  termsByFile: TermsOfFile[];
  maxRounds: number;
  /** The turns in which a seat may look things up. Undefined: by level. */
  lookups?: number;
  /** What a request that names no level or budget gets. */
  level?: Level;
  budget?: number;
  /** The user's own commands, which must pass before a review of the checked-out code. */
  checks: string[];
  /** The agent may fix upheld blockers without asking. */
  fix: boolean;
  /** What the user's own config keeps from every panel, whichever config is in use. */
  own: { ignore: string[]; hasNoLookups: boolean };
  root: string;
  /** The user chose the file with `--config`. */
  named: boolean;
  /** It may hold keys: never print or store it. */
  file: ConfigFile | null;
  warnings: string[];
}

export function readUserConfig(env: NodeJS.ProcessEnv, only?: (keyof Settings)[]): ConfigFile | null {
  return readConfig({ path: join(userFolder(env), CONFIG_FILE), trusted: true }, only);
}

function readNamedConfig(path: string): ConfigFile {
  const file = readConfig({ path, trusted: true });
  if (!file) throw new DelphiConfigError(`The config ${path} does not exist. Check the path given with --config.`);
  return file;
}

/** Only these keys are read, so that broken seats in a config that is not in use stop no review. */
function ownLimits(root: string, env: NodeJS.ProcessEnv): Config["own"] {
  const own = readUserConfig(env, ["ignore", "lookups"]);
  return { ignore: checkedTerms(root, own).ignore, hasNoLookups: own?.settings.lookups === 0 };
}

/** Finds, parses and checks the config. With no file it gives the defaults; `seatPanel` then says what is missing. */
export function loadConfig(place: { root: string; cwd: string; env: NodeJS.ProcessEnv; path?: string }): Config {
  const { root, cwd, env, path } = place;
  const file = path
    ? readNamedConfig(resolve(cwd, path))
    : (readConfig({ path: join(root, CONFIG_FILE), trusted: false }) ?? readUserConfig(env));
  const own = ownLimits(root, env);
  const nested = nestedTerms(root, file?.settings.lookups !== 0 && !own.hasNoLookups);
  const termsByFile = [
    ...(file ? [{ path: projectPath(root, file.path), ...checkedTerms(root, file) }] : []),
    ...nested.files,
  ];
  const level = file?.settings.level;
  return {
    path: file?.path ?? null,
    maxRounds: file?.settings.consensus?.max_review_rounds ?? LAST_ROUND,
    ...joinTerms(termsByFile),
    termsByFile,
    lookups: file?.settings.lookups,
    level: LEVELS.find((name, at) => level === name || level === CHINESE_LEVELS[at]),
    budget: file?.settings.budget,
    checks: file?.settings.checks?.filter(Boolean) ?? [],
    fix: file?.settings.fix ?? false,
    own,
    root,
    named: Boolean(path),
    file,
    warnings: [...(file?.warnings ?? []), ...nested.warnings],
  };
}
