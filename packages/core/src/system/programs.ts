import { delimiter, dirname, isAbsolute, relative } from "node:path";
import which from "which";

/** Where a program stands on this PATH. A relative folder is passed over, since a project could put anything there. */
export function findProgram(name: string, { PATH = "" }: NodeJS.ProcessEnv): string | undefined {
  const folders = PATH.split(delimiter).filter((folder) => isAbsolute(folder));
  // On Windows, `which` looks in the working folder first, whatever the PATH.
  const found = which.sync(name, { path: folders.join(delimiter), all: true, nothrow: true }) ?? [];
  return found.find((path) => folders.some((folder) => relative(folder, dirname(path)) === "") && isAbsolute(path));
}
