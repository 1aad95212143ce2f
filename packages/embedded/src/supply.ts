import { existsSync, mkdirSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { type Call, errnoOf, SeatError, withLock } from "@xp-gate/core";
import { bytesKept, download, lookUp } from "./download.js";
import type { Listing } from "./hub.js";
import { cacheFolder, type HubFile, type Place } from "./place.js";
import { installRuntime, runtimeFolder } from "./runtime.js";

/** Gets the runtime and the models' files on to this machine. */
interface Supply {
  /** Notes a seat's model, so that the whole panel's download is known before it starts. */
  expect(place: Place): void;
  /** Gives the runtime's folder, once it and the model are here. */
  fetch(place: Place, call: Call): Promise<string>;
  /** The same for a connection test, which must not start a download of gigabytes. */
  check(place: Place): Promise<string>;
  close(): void;
}

const PROGRESS_STEPS = 50;
const DISK_FAULTS = ["ENOSPC", "EDQUOT", "EROFS", "EACCES", "EPERM", "ENOTDIR", "EEXIST"];

const isMissing = ({ path }: HubFile) => !existsSync(path);
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

function sizeOf(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function createSupply(env: NodeJS.ProcessEnv): Supply {
  const cache = cacheFolder(env);
  const expected = new Map<string, HubFile>();
  const diskFault = (fault: string) =>
    new SeatError("MODEL_CACHE", `${cache} ${fault}. Put that right, or set XDG_CACHE_HOME to another folder.`);

  /** A wrong name or a small disk shows before the first gigabyte, and not after two models. */
  async function survey(signal: AbortSignal): Promise<Map<string, Listing>> {
    const listings = new Map<string, Listing>();
    let needed = 0;
    for (const file of [...expected.values()].filter(isMissing)) {
      const listing = await lookUp(file, { env, signal });
      listings.set(file.path, listing);
      needed += listing.bytes - bytesKept(file, listing);
    }
    mkdirSync(cache, { recursive: true });
    const { bavail, bsize } = statfsSync(cache);
    if (needed > bavail * bsize)
      throw diskFault(`has ${sizeOf(bavail * bsize)} free, and the models need ${sizeOf(needed)}`);
    return listings;
  }

  let surveyed: Promise<Map<string, Listing>> | undefined;
  const sharedSurvey = (signal: AbortSignal) =>
    (surveyed ??= survey(signal).catch((error: unknown) => {
      surveyed = undefined;
      throw error;
    }));

  async function fetchFile(file: HubFile, listings: Map<string, Listing>, { signal, onStatus }: Call): Promise<void> {
    if (!isMissing(file)) return;
    const listing = listings.get(file.path) ?? (await lookUp(file, { env, signal }));
    const all = sizeOf(sum([...listings.values()].map(({ bytes }) => bytes)));
    let shown = -1;
    const show = (bytes: number) => {
      const step = Math.floor((bytes / listing.bytes) * PROGRESS_STEPS);
      if (step === shown) return;
      shown = step;
      onStatus?.(`downloading: ${(step * 100) / PROGRESS_STEPS}% of ${sizeOf(listing.bytes)} (the panel: ${all})`);
    };
    show(bytesKept(file, listing));
    await download(file, listing, { env, signal }, show);
  }

  async function fetch({ fromHub }: Place, call: Call): Promise<string> {
    const listings = fromHub.some(isMissing) ? await sharedSurvey(call.signal) : undefined;
    const runtime = await installRuntime(env, call);
    if (!listings) return runtime;
    // One download at a time, so that the first seat can read while the second one's model comes.
    const fetchAll = async () => {
      for (const file of fromHub) await fetchFile(file, listings, call);
    };
    const onWait = () => call.onStatus?.("waiting for another download");
    await withLock(join(cache, "locks"), "download", fetchAll, { signal: call.signal, onWait });
    return runtime;
  }

  return {
    expect({ fromHub }) {
      for (const file of fromHub) expected.set(file.path, file);
    },
    fetch: (place, call) =>
      fetch(place, call).catch((error: unknown) => {
        const code = errnoOf(error) ?? "";
        throw DISK_FAULTS.includes(code) ? diskFault(`cannot be written (${code})`) : error;
      }),
    async check({ fromHub }) {
      if (existsSync(runtimeFolder(env)) && !fromHub.some(isMissing)) return runtimeFolder(env);
      const what = fromHub.some(isMissing) ? "The model" : "node-llama-cpp";
      throw new SeatError("NOT_INSTALLED", `${what} is not on this machine yet. The first review fetches it.`);
    },
    close() {
      surveyed = undefined;
    },
  };
}
