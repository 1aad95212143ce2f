import { fstatSync } from "node:fs";
import { text } from "node:stream/consumers";
import { type GateResult, guardEdit, guardPush, guardUnknownEdit, oldGitFault, projectRoot } from "@xp-gate/core/gates";
import { patchedPaths } from "@xp-gate/host/patch";

/** All of standard input. Undefined when it cannot be read. */
async function readInput(): Promise<string | undefined> {
  try {
    // Node reads a folder as an empty stream, which would pass for a push of nothing.
    return fstatSync(0).isDirectory() ? undefined : await text(process.stdin);
  } catch {
    return undefined;
  }
}

/** A hook manager may not pass git's arguments on; the remote is then taken to be `origin`. */
export async function prePush(remote = "origin", url = remote): Promise<number> {
  const refs = await readInput();
  const result: GateResult =
    refs === undefined
      ? { ok: false, reason: "Standard input cannot be read. Pass git's standard input on unchanged." }
      : await guardPush(projectRoot(process.cwd()), { remote, url, refs });
  if (result.ok) {
    for (const warning of result.warnings) console.error(`xp-gate: ${warning}`);
    return 0;
  }
  console.error(`xp-gate refused the push. ${oldGitFault() ?? result.reason}`);
  // Said only to a person: an agent would take it for the remedy.
  if (process.stderr.isTTY) console.error("In an emergency, `git push --no-verify` skips this check.");
  return 1;
}

/** The tools that write files in Claude Code, Codex, Qoder's CLI and IDE, and CodeBuddy, without case or underscores. */
const EDIT_TOOL =
  /^(write|(multi|notebook|apply)?edit|notebookwrite|(create|edit|write|delete|writeto|replacein)files?|searchreplace|applypatch)$/;
const PATH_FIELDS = ["file_path", "filePath", "notebook_path", "target_file", "path", "file_paths"];

function pathsIn(input: unknown): string[] {
  if (Array.isArray(input)) return input.flatMap(pathsIn);
  if (!input || typeof input !== "object") return [];
  const fields: Record<string, unknown> = { ...input };
  const own = PATH_FIELDS.flatMap((field) => fields[field]).filter((path) => typeof path === "string");
  return [...own.filter(Boolean), ...pathsIn(fields.edits), ...patchedPaths(fields.command)];
}

function callIn(json: string): { cwd?: unknown; tool_name?: unknown; tool_input?: unknown } {
  try {
    return { ...JSON.parse(json) };
  } catch {
    return {};
  }
}

function guardCall(json: string): GateResult | undefined {
  const { cwd: given, tool_name: tool, tool_input: input } = callIn(json);
  const cwd = typeof given === "string" && given ? given : process.cwd();
  if (typeof tool !== "string") return guardUnknownEdit(cwd, "the hook's input is not JSON with a tool_name");
  if (!EDIT_TOOL.test(tool.toLowerCase().replaceAll("_", ""))) return undefined;
  const paths = pathsIn(input);
  return paths.length > 0 ? guardEdit({ cwd, paths }) : guardUnknownEdit(cwd, `this call of ${tool} names no file`);
}

/**
 * Exit 2 denies in every host. Standard output stays empty: CodeBuddy takes the reason from there if it finds any,
 * and from standard error, like the others, if not.
 */
export async function preToolUse(): Promise<number> {
  const result = guardCall((await readInput()) ?? "");
  if (!result || result.ok) return 0;
  console.error(result.reason);
  return 2;
}
