import { accessSync, constants, existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { DelphiSetupError, messageOf, projectPath, writeAtomic } from "@xp-gate/core";
import * as z from "zod/mini";
import { makeFolder, pruneFolders } from "./disk.js";

const Entry = z.object({
  /** The host, or the part of the project's setup, that wanted it. */
  owner: z.string(),
  kind: z.enum(["file", "key", "toml-table", "item", "yaml-item", "line", "block"]),
  path: z.string(),
  key: z.array(z.string()),
  /** In a list, the words by which the item is still known after an edit. */
  marks: z.array(z.string()),
  /** Of the value as `init` wrote it. */
  digest: z.string(),
  /** The text that `init` began the file with. The file goes when no more than that is left. */
  seed: z.optional(z.string()),
});

const Stored = z.object({
  format: z.literal(1),
  entries: z.array(Entry),
  blanks: z.array(z.object({ path: z.string(), key: z.array(z.string()), was: z.nullable(z.string()) })),
  /** The folders that `init` made. */
  folders: z.array(z.string()),
  /** Only version 0.1 wrote this, and only migration.ts reads it. */
  hooksPath: z.optional(z.object({ was: z.nullable(z.string()) })),
});

export type Entry = z.infer<typeof Entry>;
type Stored = z.infer<typeof Stored>;

/** What `init` put in. Paths are absolute here, and relative on disk so that a project can be moved. */
export type Manifest = Stored & { file: string };

function mapPaths(stored: Stored, map: (path: string) => string): Stored {
  return {
    ...stored,
    entries: stored.entries.map((entry) => ({ ...entry, path: map(entry.path) })),
    blanks: stored.blanks.map((blank) => ({ ...blank, path: map(blank.path) })),
    folders: stored.folders.map(map),
  };
}

export function readManifest(file: string): Manifest {
  if (!existsSync(file)) return { file, format: 1, entries: [], blanks: [], folders: [] };
  try {
    const stored = Stored.parse(JSON.parse(readFileSync(file, "utf8")));
    return { file, ...mapPaths(stored, (path) => resolve(dirname(file), path)) };
  } catch {
    throw new DelphiSetupError(
      `${file} lists what init put in, but it is damaged or from a newer xp-gate. Upgrade xp-gate, or delete that ` +
        "file: what it listed then counts as yours, and is neither upgraded nor removed.",
    );
  }
}

/** Refuses before anything is deployed, since what cannot be listed could not be taken out again. */
export function requireWritable({ file }: Manifest): void {
  let folder = dirname(file);
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    if (!statSync(folder).isDirectory()) throw new Error("it is not a folder");
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new DelphiSetupError(
      `init keeps a list of what it puts in, but cannot write in ${folder} (${messageOf(error)}).`,
    );
  }
}

/** Stores the manifest, or deletes it once it lists nothing. Either way, the empty folders that `init` made go. */
export function saveManifest(manifest: Manifest): void {
  const isEmpty = manifest.entries.length === 0 && !manifest.hooksPath;
  if (isEmpty) rmSync(manifest.file, { force: true });
  manifest.folders = pruneFolders(manifest.folders);
  if (isEmpty) return;
  manifest.folders.push(...makeFolder(dirname(manifest.file)));
  const { file, ...stored } = manifest;
  const relative = mapPaths(stored, (path) => projectPath(dirname(file), path));
  const text = `${JSON.stringify(relative, null, 2)}\n`;
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeAtomic(file, text);
}
