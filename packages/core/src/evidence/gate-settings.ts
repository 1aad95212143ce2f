import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { gates } from "../config/gates.js";
import { type KeyPath, parseJsonc, readSmallFile, spell } from "../config/jsonc.js";
import { protectingKeyNear } from "../config/near-miss.js";
import { respell } from "../config/spelling.js";
import { messageOf } from "../errors.js";
import { DEFAULT_BRANCH_REFS, defaultBranchOf } from "../system/commits.js";
import { decodeText } from "../system/decode.js";
import { objectsNamed } from "../system/objects.js";
import { CONFIG_FILE, userFolder } from "../system/project.js";
import { parseOrRefuse } from "./parse.js";

/** The config's `gates`. `fault` says why they could not be read. */
type GateSettings = NonNullable<z.infer<typeof gates>> & { fault?: string };

const Config = z.object({ gates });

/** Reads only `gates` from a config. If that fails, nobody knows what the user asked for, so every gate is on. */
function settingsIn(read: () => string, path: string): GateSettings {
  try {
    const text = read();
    // A syntax error in a config that does not mention gates must not block edits.
    const isOfGates = (keys: KeyPath) => protectingKeyNear(keys) === "gates";
    if (!/gates/i.test(text) && !text.match(/"[^"\n]*"(?=\s*:)/g)?.some((key) => isOfGates([key]))) return {};
    const unknown: KeyPath[] = [];
    const config = respell(Config, parseJsonc(text, path).value, unknown);
    // A misspelt key would leave a gate off without anyone noticing.
    const misspelt = unknown.find(isOfGates);
    if (misspelt) throw new Error(`In ${path}, ${spell(misspelt)} is not a known key`);
    return parseOrRefuse(path, Config, config).gates ?? {};
  } catch (error) {
    return { edit: true, fault: messageOf(error).replace(/\.$/, "") };
  }
}

function settingsOnDisk(root: string): GateSettings {
  const path = [root, userFolder(process.env)].map((folder) => join(folder, CONFIG_FILE)).find(existsSync);
  return path ? settingsIn(() => readSmallFile(path) ?? "", path) : {};
}

/** Those of the default branch, or of HEAD if there is none. Undefined where git tracks no config. */
function settingsInBase(root: string): GateSettings | undefined {
  if (!existsSync(join(root, ".git"))) return undefined;
  const refs = [...DEFAULT_BRANCH_REFS, "HEAD"];
  const objects = objectsNamed(
    root,
    refs.flatMap((ref) => [ref, `${ref}:${CONFIG_FILE}`]),
  );
  const base = refs.find((ref) => objects.has(ref));
  const bytes = objects.get(`${base}:${CONFIG_FILE}`);
  if (!bytes) return objects.has(`HEAD:${CONFIG_FILE}`) ? {} : undefined;
  return settingsIn(() => decodeText(bytes) ?? bytes.toString("latin1"), `${base}:${CONFIG_FILE}`);
}

/** Anything can write a config that git does not track. It may spare side branches, but never the default one. */
function withDefaultBranchGated(root: string, settings: GateSettings): GateSettings {
  const branches = settings.push?.branches;
  return branches
    ? { ...settings, push: { branches: [...branches, defaultBranchOf(root)?.name ?? "main"] } }
    : settings;
}

/** Of a config that git tracks, an edit makes a gate stricter at once, and lifts it only once it is in the base. */
export function readGateSettings(root: string): GateSettings {
  const [onDisk, inBase] = [settingsOnDisk(root), settingsInBase(root)];
  if (!inBase) return withDefaultBranchGated(root, onDisk);
  const [own, based] = [onDisk.push?.branches, inBase.push?.branches];
  return {
    edit: onDisk.edit || inBase.edit,
    push: { branches: own && based && [...new Set([...own, ...based])] },
    fault: onDisk.fault ?? inBase.fault,
  };
}
