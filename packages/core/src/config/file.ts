import type * as z from "zod/mini";
import { DelphiConfigError } from "../errors.js";
import { isObject } from "../json.js";
import { shortList } from "../system/numbers.js";
import { ROLES } from "../terms.js";
import { type Jsonc, type KeyPath, parseJsonc, readSmallFile, spell } from "./jsonc.js";
import { protectingKeyNear } from "./near-miss.js";
import { configSchema, type Settings } from "./schema.js";
import { isRemark, respell } from "./spelling.js";

/** A file that says where prompts and keys go. */
export interface Origin {
  path: string;
  /** It is the user's own, or the user named it. Any other file may have come with a clone. */
  trusted: boolean;
}

export interface ConfigFile extends Origin, Pick<Jsonc, "placeOf"> {
  settings: Settings;
  warnings: string[];
}

interface Fault {
  keys: KeyPath;
  message: string;
}

const MOST_LISTED = 8;
/** Ample for any panel. A list of faults many times as long would overflow the stack of the checker. */
const LONGEST_CONFIG = 64_000;

/** `file:line: key.path`, the start of a message about one key. */
export function keyIn(file: Pick<Jsonc, "placeOf">, keys: KeyPath): string {
  return `${file.placeOf(keys)}: ${spell(keys) || "the config"}`;
}

/** Of a union, only the form that the user chose has a fault below its top. */
function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  const keys = issue.path as KeyPath;
  const chosen = issue.code === "invalid_union" && issue.errors.find((faults) => faults[0]?.path.length);
  if (!chosen) return [{ keys, message: issue.message }];
  return chosen.flatMap(faultsOf).map((fault) => ({ ...fault, keys: [...keys, ...fault.keys] }));
}

const listed = (paths: KeyPath[]) => shortList(paths.map(spell), MOST_LISTED);

function warningsOf(path: string, settings: Settings, unknown: KeyPath[], repeated: KeyPath[]): string[] {
  const warnings: string[] = [];
  if (settings.consensus?.cross_provider_required !== undefined) {
    warnings.push("cross_provider_required_ignored: one provider may serve all three seats. Remove the key.");
  }
  if (unknown.length > 0) {
    warnings.push(
      `${path} has unknown keys, which are ignored: ${listed(unknown)}. Check their spelling, or remove them.`,
    );
  }
  if (repeated.length > 0)
    warnings.push(`${path} sets ${listed(repeated)} twice, and the later one counts. Remove one.`);
  return warnings;
}

/** Keys that would be passed over, while the user believes that they protect something. */
function lostProtections(unknown: KeyPath[], repeated: KeyPath[]): Fault[] {
  const misspelt = unknown.flatMap((keys) => {
    const meant = protectingKeyNear(keys);
    const fix =
      keys[0] === meant && keys.length > 1 ? "Check its spelling" : `Write "${meant}", once, at the top level`;
    return meant ? [{ keys, message: `is not a known key, so it would protect nothing. ${fix}, or remove it` }] : [];
  });
  const twice = repeated.filter((keys) => (keys.length === 1 || keys[0] === "gates") && protectingKeyNear(keys));
  return [
    ...misspelt,
    ...twice.map((keys) => ({ keys, message: "is set twice, so one would be lost. Merge the two" })),
  ];
}

/** With `only`, the other top-level keys are neither checked nor given. */
export function parseConfig(text: string, origin: Origin, only?: (keyof Settings)[]): ConfigFile {
  // A failed save must not pass as "no seats here", and send the subject to another file's providers.
  if (!text.trim()) throw new DelphiConfigError(`${origin.path} is empty. Fill it in, or remove it.`);
  if (text.length > LONGEST_CONFIG) {
    throw new DelphiConfigError(`${origin.path} has over ${LONGEST_CONFIG} characters. Check that it is the config.`);
  }
  const json = parseJsonc(text, origin.path);
  const unknown: KeyPath[] = [];
  const all = respell(configSchema, json.value, unknown);
  const checked = configSchema.safeParse(
    only && isObject(all) ? Object.fromEntries(only.map((key) => [key, all[key]])) : all,
  );
  const repeated = json.repeated.filter((keys) => !isRemark(String(keys.at(-1))));
  // An unknown seat is an error and not a warning, since the user believes that it reviews.
  const unknownSeats = unknown.filter(
    (keys) => !only && keys.at(-2) === "experts" && keys.length === (keys[0] === "experts" ? 2 : 4),
  );
  const faults = [
    ...(checked.error?.issues.flatMap(faultsOf) ?? []),
    ...lostProtections(unknown, repeated),
    ...unknownSeats.map((keys) => ({ keys, message: `is no seat. The panel has exactly three: ${ROLES.join(", ")}` })),
  ];
  if (!checked.success || faults.length > 0) {
    const lines = faults.slice(0, MOST_LISTED).map(({ keys, message }) => `${keyIn(json, keys)} ${message}.`);
    throw new DelphiConfigError([...new Set(lines)].join("\n"));
  }
  const settings = checked.data;
  return {
    ...origin,
    placeOf: json.placeOf,
    settings,
    warnings: warningsOf(origin.path, settings, unknown, repeated),
  };
}

export function readConfig(origin: Origin, only?: (keyof Settings)[]): ConfigFile | null {
  const text = readSmallFile(origin.path, { mayBePipe: origin.trusted });
  return text === null ? null : parseConfig(text, origin, only);
}
