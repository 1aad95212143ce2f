import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { DelphiSetupError, errnoOf, messageOf } from "../errors.js";
import { decodeText } from "../system/decode.js";
import { isInside } from "../system/project.js";
import { Refusal } from "./gate.js";
import { parseOrRefuse } from "./parse.js";

export const STATE_FOLDER = ".sprint-state";
export const SPRINT_FILE = `${STATE_FOLDER}/sprint-state.json`;
export const CONSENSUS_FILE = `${STATE_FOLDER}/delphi-reviewed.json`;

/** The full path of `file`. A cloned repository can hold a link in place of a folder, so one that leads outside is refused. */
export function pathInProject(root: string, file: string): string {
  const path = join(root, file);
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  if (isInside(realpathSync(root), realpathSync(folder))) return path;
  throw new DelphiSetupError(`A link on the way to ${file} leaves the project. Replace the link by a folder.`);
}

/** A cloned repository can hold a link to a device or a pipe, which a gate would read for ever. */
export function readRegular(path: string): Buffer {
  if (statSync(path).isFile()) return readFileSync(path);
  throw new Error("it is not a regular file");
}

export function readJson(root: string, file: string): Record<string, unknown> {
  const path = pathInProject(root, file);
  let content: unknown;
  try {
    content = JSON.parse(decodeText(readRegular(path)) ?? "");
  } catch (error) {
    if (errnoOf(error) === "ENOENT") throw new Refusal(`${file} is missing`);
    if (error instanceof SyntaxError) throw new Refusal(`${file} is cut off or is not JSON`);
    throw new Refusal(`${file} cannot be read: ${messageOf(error)}`);
  }
  return parseOrRefuse(file, z.looseObject({}), content);
}

/** A file's JSON object, or undefined. No schema has checked it, so it must never be what opens a gate. */
export function tryReadJson(root: string, file: string): Record<string, unknown> | undefined {
  try {
    return readJson(root, file);
  } catch {
    return undefined;
  }
}
