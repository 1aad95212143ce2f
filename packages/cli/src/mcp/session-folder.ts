import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { isInside } from "@xp-gate/core";

async function rootsOf(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  try {
    const { roots } = await server.listRoots(undefined, { timeout: 5_000 });
    return roots.map(({ uri }) => fileURLToPath(uri)).filter((root) => existsSync(root));
  } catch {
    return [];
  }
}

/** The folder that the host is working in: among the client's roots, else where it started this server. */
export async function sessionFolder(server: Server): Promise<string | undefined> {
  const started = process.cwd();
  const roots = await rootsOf(server);
  if (roots.length > 0) return roots.some((root) => isInside(root, started)) ? started : roots[0];
  // A desktop app starts its servers in one of these, and evidence does not belong there.
  return started === homedir() || started === dirname(started) ? undefined : started;
}
