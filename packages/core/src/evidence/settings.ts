import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ParseError, parse } from "jsonc-parser";
import * as z from "zod/mini";
import { messageOf } from "../errors.js";
import { decodeText } from "../system/decode.js";
import { CONFIG_FILE, userFolder } from "../system/project.js";
import { conform } from "./files.js";

const BRANCHES = "a list of one or more branch names or globs";

/** The config's `gates`. It is strict, because a misspelt key would leave a guard off without a word. */
export const GateSettings = z.strictObject({
  push: z.optional(
    z.strictObject({
      branches: z.optional(
        z.array(z.string().check(z.minLength(1, "a name")), BRANCHES).check(z.minLength(1, BRANCHES)),
      ),
    }),
  ),
  edit: z.optional(z.boolean()),
});

export type Settings = z.infer<typeof GateSettings> & { broken?: { path: string; fault: string } };

function gatesIn(path: string): Settings {
  const text = decodeText(readFileSync(path));
  const errors: ParseError[] = [];
  const config: unknown = parse(text ?? "", errors, { allowTrailingComma: true });
  if (errors[0])
    throw new Error(`${path} does not parse at line ${text?.slice(0, errors[0].offset).split("\n").length ?? 1}`);
  return conform(path, z.object({ gates: z.optional(GateSettings) }), config).gates ?? {};
}

/** Reads `gates` alone. A config that cannot be read may have asked for anything, so it gives the strictest settings. */
export function readSettings(root: string): Settings {
  const path = [root, userFolder(process.env)].map((folder) => join(folder, CONFIG_FILE)).find(existsSync);
  if (!path) return {};
  try {
    return gatesIn(path);
  } catch (error) {
    return { edit: true, broken: { path, fault: messageOf(error) } };
  }
}
