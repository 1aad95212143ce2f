import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errnoOf } from "../errors.js";

const HEARTBEAT_MS = 5_000;
/** A claim this old belongs to a dead process whose id was reused, as after a restored CI cache. */
const STALE_MS = 120_000;

function isLive(path: string, pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errnoOf(error) !== "EPERM") return false;
  }
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < STALE_MS;
}

function hasRival(folder: string, name: string, mine: string): boolean {
  return readdirSync(folder).some((claim) => {
    const [claimed, pid] = claim.split(".");
    if (claimed !== name || claim === mine) return false;
    if (isLive(join(folder, claim), Number(pid))) return true;
    rmSync(join(folder, claim), { force: true });
    return false;
  });
}

/**
 * Runs `work` while no other caller holds `name`, in this process or another. Each caller claims a file of its own
 * and steps back if it sees a rival, so the claim of a killed process can be removed at once and without a race.
 */
export async function withLock<T>(
  folder: string,
  name: string,
  work: () => T | Promise<T>,
  waiting: { signal?: AbortSignal; onWait?: () => void } = {},
): Promise<T> {
  const mine = `${name}.${process.pid}.${Math.random().toString(36).slice(2)}`;
  const path = join(folder, mine);
  mkdirSync(folder, { recursive: true });
  for (let attempt = 0; ; attempt++) {
    writeFileSync(path, "");
    if (!hasRival(folder, name, mine)) break;
    rmSync(path, { force: true });
    if (attempt === 2) waiting.onWait?.();
    await sleep(10 + Math.random() * Math.min(200, 20 * attempt + 20), undefined, { signal: waiting.signal });
  }
  // A disk that turns read-only must not replace the outcome of the work with an error about its lock.
  const quietly = (action: () => void) => () => {
    try {
      action();
    } catch {}
  };
  const heartbeat = setInterval(
    quietly(() => utimesSync(path, new Date(), new Date())),
    HEARTBEAT_MS,
  ).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    quietly(() => rmSync(path, { force: true }))();
  }
}
