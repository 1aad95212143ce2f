import { setTimeout as sleep } from "node:timers/promises";
import { type Caller, connect, Outage, RateLimit } from "./api.js";
import type { Forge } from "./forge.js";
import { gitea } from "./gitea.js";
import { github } from "./github.js";
import { gitlab } from "./gitlab.js";
import { tokenFor } from "./sites.js";
import { type ForgeRepository, remotesOf, targetsOf } from "./targets.js";

export interface Reachable {
  target: ForgeRepository;
  token: string;
}

const FORGES = { github, gitlab, gitea };
const PAUSES_S = [1, 4];

/** The places to look that there is a token for. With none, a `DelphiSetupError` says what is lacking. */
export function reachable(root: string, env: NodeJS.ProcessEnv, repo?: string): Reachable[] {
  const faults: unknown[] = [];
  const found = targetsOf(env, remotesOf(root), repo).flatMap((target) => {
    try {
      return { target, token: tokenFor(target.site, env) };
    } catch (error) {
      faults.push(error);
      return [];
    }
  });
  if (found.length === 0) throw faults[0];
  return found;
}

/** A call that failed may still have posted, so no call is repeated alone: the whole work is, from its reading on. */
async function despiteOutages<T>(work: () => Promise<T>, { tell, signal }: Caller): Promise<T> {
  for (const pause of PAUSES_S) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Outage) || error instanceof RateLimit) throw error;
      tell(`${error.message} Trying again in ${pause} s.`);
      await sleep(pause * 1000, null, { signal });
    }
  }
  return work();
}

export async function withForges<T>(
  places: Reachable[],
  caller: Caller,
  work: (forges: Forge[]) => Promise<T>,
): Promise<T> {
  const connections = await Promise.all(
    places.map(async ({ target, token }) => {
      const { api, close } = await connect(target.site, token, caller);
      return { forge: FORGES[target.site.kind](api, target), close };
    }),
  );
  try {
    return await despiteOutages(() => work(connections.map(({ forge }) => forge)), caller);
  } finally {
    await Promise.all(connections.map(({ close }) => close()));
  }
}
