import { join, resolve } from "node:path";
import { DelphiConfigError } from "../errors.js";
import { isObject } from "../json.js";
import { CONFIG_FILE, userFolder } from "../system/project.js";
import { CHINESE_LEVELS, LAST_ROUND, LEVELS, type Level } from "../terms.js";
import { type ConfigFile, readConfig } from "./file.js";
import { parseJsonc } from "./jsonc.js";
import { configSchema } from "./schema.js";
import { respell } from "./spelling.js";

/** The settings that govern what a change is judged on, and that the change itself must not be able to rewrite. */
export interface Terms {
  /** Globs of files that a walkthrough leaves out, and that no seat can look up. */
  ignore: string[];
  rules: { paths?: string[]; text: string }[];
}

export interface Config extends Terms {
  /** Absolute, or null when there is no config file. */
  path: string | null;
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
}

export function readUserConfig(env: NodeJS.ProcessEnv): ConfigFile | null {
  return readConfig({ path: join(userFolder(env), CONFIG_FILE), trusted: true });
}

function readNamedConfig(path: string): ConfigFile {
  const file = readConfig({ path, trusted: true });
  if (!file) throw new DelphiConfigError(`The config ${path} does not exist. Check the path given with --config.`);
  return file;
}

/** A config that is not in use stops no review by being broken. */
function ownLimits(env: NodeJS.ProcessEnv, inUse: ConfigFile | null): Config["own"] {
  try {
    const own = inUse?.path === join(userFolder(env), CONFIG_FILE) ? inUse : readUserConfig(env);
    return { ignore: own?.settings.ignore?.filter(Boolean) ?? [], hasNoLookups: own?.settings.lookups === 0 };
  } catch {
    return { ignore: [], hasNoLookups: false };
  }
}

/** Finds, parses and checks the config. With no file it gives the defaults; `seatPanel` then says what is missing. */
export function loadConfig(place: { root: string; cwd: string; env: NodeJS.ProcessEnv; path?: string }): Config {
  const { root, cwd, env, path } = place;
  const file = path
    ? readNamedConfig(resolve(cwd, path))
    : (readConfig({ path: join(root, CONFIG_FILE), trusted: false }) ?? readUserConfig(env));
  const level = file?.settings.level;
  return {
    path: file?.path ?? null,
    maxRounds: file?.settings.consensus?.max_review_rounds ?? LAST_ROUND,
    ignore: file?.settings.ignore?.filter(Boolean) ?? [],
    rules: file?.settings.rules ?? [],
    lookups: file?.settings.lookups,
    level: LEVELS.find((name, at) => level === name || level === CHINESE_LEVELS[at]),
    budget: file?.settings.budget,
    checks: file?.settings.checks?.filter(Boolean) ?? [],
    fix: file?.settings.fix ?? false,
    own: ownLimits(env, file),
    root,
    named: Boolean(path),
    file,
  };
}

/** The terms in a config's text, whatever else is wrong with its settings. Text that does not parse has none. */
export function termsIn(text: string): Terms {
  try {
    const settings = respell(configSchema, parseJsonc(text, CONFIG_FILE).value, []);
    const { ignore, rules } = isObject(settings) ? settings : { ignore: [], rules: [] };
    return {
      ignore: configSchema.shape.ignore.safeParse(ignore).data?.filter(Boolean) ?? [],
      rules: configSchema.shape.rules.safeParse(rules).data ?? [],
    };
  } catch {
    return { ignore: [], rules: [] };
  }
}
