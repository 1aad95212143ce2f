import { delimiter, join } from "node:path";
import { findProgram, plainLine } from "@xp-gate/core";
import type { Check, Host, Site } from "@xp-gate/host";
import spawn from "cross-spawn";
import coerce from "semver/functions/coerce.js";
import satisfies from "semver/functions/satisfies.js";

const PATIENCE_MS = 30_000;

/** Throws why the host did not tell. */
function installedOf(host: Host, program: string, site: Site): { program: string; version: string } {
  // An installer's own folder is on PATH only in the shells that start after it.
  const folders = [site.env.PATH, ...host.homes(site).map((home) => join(home, "bin"))];
  const path = findProgram(program, { PATH: folders.join(delimiter) });
  if (!path) throw new Error(`${program} is not on PATH`);
  const options = { env: site.env, input: "", encoding: "utf8", timeout: PATIENCE_MS, killSignal: "SIGKILL" } as const;
  const { status, stdout, stderr, error } = spawn.sync(path, ["--version"], options);
  // A notice may come first, with the numbers of other releases in it.
  const line = status === 0 && stdout.split("\n").find((text) => /^(\S+ )?v?\d+\.\d+\.\d+/.test(text.trim()));
  const version = line && coerce(/\d+\.\d+\.\d+\S*/.exec(line)?.[0], { includePrerelease: true })?.version;
  if (version) return { program: path, version };
  const said = error?.message ?? (stderr.trim() || stdout.trim() || "nothing");
  throw new Error(`\`${program} --version\` gave ${plainLine(said, 200)}`);
}

/** Asks a host for its version, and judges by that whether it will load what is deployed at `deployed`. */
export async function checkVersion(host: Host, site: Site, deployed: Site[]): Promise<Check[]> {
  const { program, tested } = host;
  if (!program) return [];
  let installed: ReturnType<typeof installedOf>;
  try {
    installed = installedOf(host, program, site);
  } catch (error) {
    const text = `Its version is unknown, so it may not load what init deploys: ${(error as Error).message}.`;
    return deployed.length > 0 ? [{ status: "warn", text }] : [];
  }
  const { version } = installed;
  const faults = await Promise.all(deployed.map((where) => host.loadFault?.(installed, where)));
  const distinct = new Map(faults.flatMap((fault) => (fault ? [[JSON.stringify(fault), fault] as const] : [])));
  return [
    !tested || satisfies(version, tested)
      ? { status: "ok", text: `Version ${version}.` }
      : { status: "warn", text: `Version ${version} is outside the tested range, ${tested}.` },
    ...[...distinct.values()].map((fault): Check => ({ status: "fail", ...fault })),
  ];
}
