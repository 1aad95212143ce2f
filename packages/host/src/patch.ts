const PATCHED_FILE = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)$/gm;

/** The files that a patch in the format of `apply_patch`, which Codex and OpenCode use, would write or delete. */
export function patchedPaths(patch: unknown): string[] {
  return [...String(patch).matchAll(PATCHED_FILE)].map(([, file = ""]) => file.trim());
}
