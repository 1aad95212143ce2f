import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../../../package.json" with { type: "json" };

export const VERSION: string = manifest.version;

/** A file that ships with xp-gate, found from the source tree and from the bundle alike. */
export function shippedPath(...segments: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "agents", "delphi-architecture.md"))) {
    if (folder === dirname(folder)) throw new Error("xp-gate's agents folder is missing. Install xp-gate again.");
    folder = dirname(folder);
  }
  return join(folder, ...segments);
}
