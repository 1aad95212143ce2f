import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { cacheFolder, DelphiConfigError, DelphiSetupError, errnoOf } from "@xp-gate/core";

export interface Repository {
  repository: string;
  revision: string;
}

export interface HubFile extends Repository {
  name: string;
  /** Where its copy is kept. */
  path: string;
}

/** Where a seat's model is. */
export interface ModelPlace {
  /** The file to load: of a model in several parts, the first. */
  path: string;
  parts: string[];
  /** The GGUF files that the hub must give. Empty for the user's own file, and for a model that is converted. */
  fromHub: HubFile[];
  /** The repository whose safetensors are converted to `path`. */
  convertFrom?: Repository;
}

// No segment starts with a dot, so that a config cannot name a path outside the cache.
const SEGMENT = String.raw`\w[\w.+-]*`;
const ON_HUB = new RegExp(`^hf:(${SEGMENT}/${SEGMENT})(?:@(${SEGMENT}))?((?:/${SEGMENT})+\\.gguf)?$`, "i");
const CONVERTED = "converted-Q8_0.gguf";
const FIRST_PART = /-00001-of-(00\d{3})(\.gguf)$/i;

export const isOnHub = ({ fromHub, convertFrom }: ModelPlace): boolean => fromHub.length > 0 || Boolean(convertFrom);

function partsOf(first: string): string[] {
  const length = Number(first.match(FIRST_PART)?.[1]) || 1;
  return Array.from({ length }, (_, at) => first.replace(FIRST_PART, `-${String(at + 1).padStart(5, "0")}-of-$1$2`));
}

/** Why the file is no model, if it is none. */
function faultOf(path: string): string | undefined {
  if (!existsSync(path)) return "does not exist";
  const magic = Buffer.alloc(4);
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    readSync(file, magic);
  } catch (error) {
    return errnoOf(error) === "EISDIR" ? "is a folder" : `cannot be read (${errnoOf(error)})`;
  } finally {
    if (file !== undefined) closeSync(file);
  }
  return magic.toString("latin1") === "GGUF" ? undefined : "is not a GGUF file";
}

/** Reads a seat's `model`: a file or a repository on the hub, or a path that starts from `folder`. */
export function placeOf(model: string, folder: string, env: NodeJS.ProcessEnv): ModelPlace {
  const spelt = model.trim();
  const [, repository, revision = "main", file] = spelt.match(ON_HUB) ?? [];
  const forms =
    "Give hf:OWNER/REPOSITORY/FILE.gguf for a file on the hub, hf:OWNER/REPOSITORY for a small model's safetensors, " +
    "or the path of a GGUF file.";
  if (repository) {
    const pathOf = (name: string) => join(cacheFolder(env), "models", repository, revision, name);
    if (!file) {
      const path = pathOf(CONVERTED);
      return { path, parts: [path], fromHub: [], convertFrom: { repository, revision } };
    }
    const fromHub = partsOf(file.slice(1)).map((name) => ({ repository, revision, name, path: pathOf(name) }));
    return { path: pathOf(file), parts: fromHub.map(({ path }) => path), fromHub };
  }
  if (/^(hf|https?):/i.test(spelt))
    throw new DelphiConfigError(`The embedded model "${spelt}" names no file. ${forms}`);
  const path = /^~[/\\]/.test(spelt) ? join(env.HOME || homedir(), spelt.slice(2)) : resolve(folder, spelt);
  const parts = partsOf(path);
  for (const part of parts) {
    const fault = faultOf(part);
    if (fault) throw new DelphiSetupError(`The embedded model ${part} ${fault}. ${forms}`);
  }
  return { path, parts, fromHub: [] };
}
