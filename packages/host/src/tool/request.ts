import { statSync } from "node:fs";
import { resolve } from "node:path";
import { DelphiInputError, type ReviewRequest } from "@xp-gate/core";
import { checkArguments } from "./arguments.js";
import { pathOf, readSubject } from "./subject.js";

/** `--fix` among the words that open a request, which an agent may pass on as the subject. */
const FIX_FLAG = /^(\s*(?:\/\S+\s+)?(?:--(?:mode|head|pr)[ =]+\S+\s+|--\w+\s+)*?)--fix(?:\s+|$)/;

function folderOf(named: string | undefined, session: string | undefined): string {
  if (!named && !session) {
    throw new DelphiInputError("This host did not say where the project is. Call again with cwd set to its folder.");
  }
  const from = session ?? process.cwd();
  const folder = resolve(from, pathOf(named ?? ".", from));
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw new DelphiInputError(`cwd must be the project's folder, and there is no folder ${folder}.`);
}

/** What a call's arguments ask for. `session` is the folder that the host is working in, if it has one. */
export function requestOf(sent: unknown, session: string | undefined): ReviewRequest {
  const { subject = "", mode, files = [], cwd: named, ...rest } = checkArguments(sent);
  const cwd = folderOf(named, session);
  const [flag = "", command = ""] = FIX_FLAG.exec(subject) ?? [];
  const read = readSubject(command + subject.slice(flag.length), cwd);
  const paths = [...new Set([...(read.files ?? []), ...files.map((file) => pathOf(file, cwd))])];
  return {
    ...(flag && { fix: true }),
    ...read.target,
    ...rest,
    cwd,
    mode: mode ?? read.mode,
    text: read.text,
    files: paths.length > 0 ? paths : undefined,
  };
}
