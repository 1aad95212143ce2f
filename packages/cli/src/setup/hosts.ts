import { existsSync } from "node:fs";
import { claudeCode } from "@xp-gate/claude-code";
import { codex } from "@xp-gate/codex";
import { DelphiInputError, findProgram, plainLine } from "@xp-gate/core";
import { dsh } from "@xp-gate/dsh";
import type { Host, Site } from "@xp-gate/host";
import { opencode } from "@xp-gate/opencode";
import { qoder } from "@xp-gate/qoder";
import { workbuddy } from "@xp-gate/workbuddy";
import type { Piece } from "./piece.js";
import { ignoreFile, isTracked } from "./repository.js";
import type { Scope } from "./scope.js";

export const HOSTS: Host[] = [opencode, dsh, qoder, workbuddy, claudeCode, codex];
export const HOST_NAMES = HOSTS.map(({ name }) => name).join(", ");

export function hostNamed(typed: string): Host {
  const plain = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");
  const host = HOSTS.find(({ name }) => plain(name) === plain(typed));
  if (!host) throw new DelphiInputError(`There is no host "${plainLine(typed, 40)}". --host takes ${HOST_NAMES}.`);
  return host;
}

export function isInstalled({ homes, program }: Host, site: Site): boolean {
  return homes(site).some((folder) => existsSync(folder)) || Boolean(program && findProgram(program, site.env));
}

/** A host's pieces. Those with this machine's paths are git-ignored, or `withheld` where git tracks their file. */
export async function piecesOf(
  host: Host,
  { site, repository }: Scope,
): Promise<{ pieces: Piece[]; withheld: string[] }> {
  const deployments = await host.deployments(site);
  if (!repository) return { pieces: deployments, withheld: [] };
  const local = [...new Set(deployments.filter(({ starts, local }) => starts || local).map(({ path }) => path))];
  const withheld = local.filter((path) => isTracked(repository, path));
  const rules = local.flatMap((path) => (withheld.includes(path) ? [] : ignoreFile(repository, path)));
  return { pieces: [...rules, ...deployments.filter(({ path }) => !withheld.includes(path))], withheld };
}
