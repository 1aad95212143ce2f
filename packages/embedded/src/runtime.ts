import { execFile } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  type Call,
  cacheFolder,
  errnoOf,
  plainLine,
  renameWithRetries,
  SeatError,
  withLock,
  writeJson,
} from "@xp-gate/core";

const VERSION = "3.21.1";
const PLATFORM = `${process.platform}-${process.arch}`;

/** Left to itself, npm would also fetch half a gigabyte of CUDA builds. Vulkan drives the same cards. */
const BUILDS: Record<string, string[]> = {
  "darwin-arm64": ["mac-arm64-metal"],
  "darwin-x64": ["mac-x64"],
  "linux-arm64": ["linux-arm64"],
  "linux-x64": ["linux-x64", "linux-x64-vulkan"],
  "win32-arm64": ["win-arm64"],
  "win32-x64": ["win-x64", "win-x64-vulkan"],
};
// The last two flags undo what an `npm run` or an `npm install -g` around this process has put in the environment.
const INSTALL =
  "install --omit=optional --ignore-scripts --no-audit --no-fund --loglevel=error --prefix=. --global=false";
const OTHER_WAY = "serve the models with Ollama or llama.cpp and use --base-url URL --models a,b,c";

export function runtimeFolder(env: NodeJS.ProcessEnv): string {
  return join(cacheFolder(env), "runtime", `node-llama-cpp-${VERSION}-${PLATFORM}`);
}

function runNpm(cwd: string, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<void> {
  // On Windows npm is a batch file. The command holds no text of the user's.
  const shell = process.platform === "win32";
  const [command, args] = shell ? [`npm ${INSTALL}`, []] : ["npm", INSTALL.split(" ")];
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd, env, signal, shell, windowsHide: true }, (error, _stdout, stderr) => {
      if (!error) return resolve();
      if (signal.aborted) return reject(signal.reason);
      const said = stderr
        .replace(/^npm (error|ERR!) ?/gm, "")
        .split("\n")
        .filter(Boolean)
        .slice(0, 4)
        .join("; ");
      const cause = errnoOf(error) === "ENOENT" ? "npm is not on the PATH" : `npm failed (${plainLine(said)})`;
      const fix = `Check that \`npm view node-llama-cpp\` works here and run again, or ${OTHER_WAY}.`;
      reject(new SeatError("RUNTIME_INSTALL", `Cannot install node-llama-cpp ${VERSION}: ${cause}. ${fix}`));
    });
  });
}

/** Installs node-llama-cpp in the user's cache, once. The folder gets its name only when it is complete. */
export async function installRuntime(env: NodeJS.ProcessEnv, { signal, onStatus }: Call): Promise<void> {
  const folder = runtimeFolder(env);
  if (existsSync(folder)) return;
  const builds = BUILDS[PLATFORM];
  if (!builds) throw new SeatError("RUNTIME_INSTALL", `There is no embedded runtime for ${PLATFORM}; ${OTHER_WAY}.`);
  const install = async () => {
    if (existsSync(folder)) return;
    onStatus?.(`installing node-llama-cpp ${VERSION}, once`);
    const draft = `${folder}.part`;
    const packages = ["node-llama-cpp", ...builds.map((build) => `@node-llama-cpp/${build}`)];
    rmSync(draft, { recursive: true, force: true, maxRetries: 3 });
    const dependencies = Object.fromEntries(packages.map((name) => [name, VERSION]));
    writeJson(join(draft, "package.json"), { private: true, dependencies });
    await runNpm(draft, env, signal);
    renameWithRetries(draft, folder);
  };
  const onWait = () => onStatus?.("waiting for node-llama-cpp to be installed");
  await withLock(join(folder, "..", "locks"), "runtime", install, { signal, onWait });
}
