import { editRefusal, patchedPaths } from "@xp-gate/host";

function editedPaths(tool: string, input: unknown): unknown[] {
  const { filePath, path, patchText } = Object(input);
  if (tool === "write" || tool === "edit" || tool === "multiedit") return [filePath, path];
  return tool === "apply_patch" || tool === "patch" ? patchedPaths(patchText) : [];
}

/** Throws if the guard refuses this call of a tool, which is how a plugin stops one. */
export function guard(directory: string, tool: string, input: unknown): void {
  const reason = editRefusal(directory, editedPaths(tool, input));
  if (reason) throw new Error(reason);
}
