import { existsSync, mkdirSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { type Call, type Confirm, cacheFolder, errnoOf, SeatError, withLock } from "@xp-gate/core";
import type { Conversion } from "./convert/conversion.js";
import { bytesKept, download, type ListedFile } from "./download.js";
import { type Hub, openHub } from "./hub.js";
import { isOnHub, type ModelPlace } from "./place.js";
import { installRuntime, runtimeFolder } from "./runtime.js";

/** What is missing of one model. */
interface Order extends Pick<Conversion, "files">, Partial<Pick<Conversion, "convert">> {
  place: ModelPlace;
}

/** The user is asked before a download of more than this. The trial's is less. */
const LARGE_BYTES = 2e9;
/** A converted model's size, as a share of its download: 16-bit weights become 8-bit ones with a few scales. */
const CONVERTED_SHARE = 0.55;
const DISK_FAULTS = ["ENOSPC", "EDQUOT", "EROFS", "EACCES", "EPERM", "ENOTDIR", "EEXIST"];

const isMissing = (place: ModelPlace) => isOnHub(place) && !place.parts.every((part) => existsSync(part));
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const bytesOf = (files: ListedFile[]) => sum(files.map(({ bytes }) => bytes));
const filesOf = (orders: Order[]) => orders.flatMap(({ files }) => files);

function sizeOf(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

function diskFault(cache: string, fault: string): SeatError {
  return new SeatError("MODEL_CACHE", `${cache} ${fault}. Put that right, or set XDG_CACHE_HOME to another folder.`);
}

async function orderOf(place: ModelPlace, hub: Hub): Promise<Order> {
  if (place.convertFrom) {
    const { planConversion } = await import("./convert/conversion.js");
    return { place, ...(await planConversion(place.convertFrom, place.path, hub)) };
  }
  const files: ListedFile[] = [];
  for (const file of place.fromHub) files.push({ ...file, ...(await hub.listing(file)) });
  return { place, files };
}

async function checkSize(orders: Order[], cache: string, confirm: Confirm | undefined): Promise<void> {
  const toFetch = sum(filesOf(orders).map((file) => file.bytes - bytesKept(file)));
  // A model and its converted copy are on the disk together, for one model at a time.
  const toConvert = Math.max(...orders.map(({ files, convert }) => (convert ? bytesOf(files) : 0)));
  const needed = toFetch + toConvert * CONVERTED_SHARE;
  mkdirSync(cache, { recursive: true });
  const { bavail, bsize } = statfsSync(cache);
  if (needed > bavail * bsize) {
    throw diskFault(cache, `has ${sizeOf(bavail * bsize)} free, and the models need ${sizeOf(needed)}`);
  }
  if (toFetch > LARGE_BYTES && confirm && !(await confirm(`Download ${sizeOf(toFetch)} of models to ${cache}?`))) {
    throw new SeatError("DOWNLOAD_DECLINED", `The models (${sizeOf(toFetch)}) were not downloaded.`);
  }
}

/** Reports a share in steps of 5%, since each report is a line where there is no terminal. */
function progress({ onStatus }: Call, status: (percent: number) => string): (share: number) => void {
  let shown: number | undefined;
  return (share) => {
    const percent = Math.floor(share * 20) * 5;
    if (percent !== shown) onStatus?.(status(percent));
    shown = percent;
  };
}

async function fill(orders: Order[], hub: Hub, call: Call): Promise<void> {
  const all = sizeOf(bytesOf(filesOf(orders)));
  for (const { place, files, convert } of orders) {
    // Another run may have fetched it while this one waited for the lock.
    if (!isMissing(place)) continue;
    for (const file of files) {
      const size = `${sizeOf(file.bytes)} (the panel: ${all})`;
      const show = progress(call, (percent) => `downloading ${file.repository}: ${percent}% of ${size}`);
      show(bytesKept(file) / file.bytes);
      await download(file, hub, (bytes) => show(bytes / file.bytes));
    }
    const onProgress = progress(call, (percent) => `converting ${place.convertFrom?.repository}: ${percent}%`);
    await convert?.({ signal: call.signal, onProgress });
  }
}

async function fetchModels(
  missing: ModelPlace[],
  env: NodeJS.ProcessEnv,
  call: Call,
  confirm?: Confirm,
): Promise<void> {
  const hub = await openHub(env, call.signal);
  try {
    // A wrong name, a small disk or a broken npm shows before the first gigabyte, and not after two models.
    const orders: Order[] = [];
    for (const place of missing) orders.push(await orderOf(place, hub));
    await checkSize(orders, cacheFolder(env), confirm);
    await installRuntime(env, call);
    const waiting = { signal: call.signal, onWait: () => call.onStatus?.("waiting for another download") };
    await withLock(join(cacheFolder(env), "locks"), "download", () => fill(orders, hub, call), waiting);
  } finally {
    await hub.close();
  }
}

/** Gets the runtime and these models on to this machine. Once they are here, it uses no network. */
export async function supply(
  places: ModelPlace[],
  env: NodeJS.ProcessEnv,
  call: Call,
  confirm?: Confirm,
): Promise<void> {
  const missing = places.filter(isMissing);
  try {
    await (missing.length > 0 ? fetchModels(missing, env, call, confirm) : installRuntime(env, call));
  } catch (error) {
    const code = errnoOf(error) ?? "";
    throw DISK_FAULTS.includes(code) ? diskFault(cacheFolder(env), `cannot be written (${code})`) : error;
  }
}

/** For a connection test, which must not start a download of gigabytes. */
export function checkSupplied(place: ModelPlace, env: NodeJS.ProcessEnv): void {
  if (existsSync(runtimeFolder(env)) && !isMissing(place)) return;
  const what = isMissing(place) ? "The model" : "node-llama-cpp";
  throw new SeatError("NOT_INSTALLED", `${what} is not on this machine yet. The first review fetches it.`);
}
