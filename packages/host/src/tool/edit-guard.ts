import { guardEdit } from "@xp-gate/core/gates";

/** Why an agent may not write these files now, if it may not. The paths are a tool call's unchecked arguments. */
export function editRefusal(cwd: string, named: unknown[]): string | undefined {
  const paths = named.filter((path) => typeof path === "string");
  if (paths.length === 0) return undefined;
  const result = guardEdit({ cwd, paths });
  return result.ok ? undefined : result.reason;
}
