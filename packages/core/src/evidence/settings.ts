import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { messageOf } from "../errors.js";
import { parseJsonc, readSmallFile } from "../panel/config/jsonc.js";
import { respell } from "../panel/config/spelling.js";
import { CONFIG_FILE, userFolder } from "../system/project.js";
import { conform } from "./files.js";

/** The config's `gates`. */
export interface Settings {
  push?: { branches?: string[] };
  edit?: boolean;
  /** Why they cannot be read. */
  fault?: string;
}

const BRANCHES = "a list of one or more branch names or globs";

function gatesIn(text: string, path: string): Settings {
  const branches = z.array(z.string().check(z.minLength(1, "a name")), BRANCHES).check(z.minLength(1, BRANCHES));
  const push = z.object({ branches: z.optional(branches) });
  const config = z.object({ gates: z.optional(z.object({ push: z.optional(push), edit: z.optional(z.boolean()) })) });
  const unknown: (string | number)[][] = [];
  const { gates } = conform(path, config, respell(config, parseJsonc(text, path).value, unknown));
  // A misspelt key would leave a guard off without a word.
  const stray = unknown.find(([top]) => /^gates$/i.test(String(top)));
  if (stray) throw new Error(`In ${path}, ${stray.join(".")} is not a known key`);
  return gates ?? {};
}

/** Reads `gates` alone. Settings that cannot be read may have asked for anything, so they give the strictest. */
export function readSettings(root: string): Settings {
  const path = [root, userFolder(process.env)].map((folder) => join(folder, CONFIG_FILE)).find(existsSync);
  if (!path) return {};
  try {
    const text = readSmallFile(path) ?? "";
    // A slip in a config that never speaks of gates must not stop every edit in every project.
    return /gates/i.test(text) ? gatesIn(text, path) : {};
  } catch (error) {
    return { edit: true, fault: messageOf(error).replace(/\.$/, "") };
  }
}
