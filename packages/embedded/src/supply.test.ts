import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { serve, startHub } from "../../../test/support/hub.js";
import { scratchFolder } from "../../../test/support/project.js";
import { placeOf } from "./place.js";
import { runtimeFolder } from "./runtime.js";
import { createSupply } from "./supply.js";

const FILES = { "acme/chat/a.gguf": Buffer.alloc(2e6, 1), "acme/chat/b.gguf": Buffer.alloc(3e6, 2) };

function user(url, { names = ["a", "b"], hasRuntime = true, ...extra } = {}) {
  const env = { HOME: scratchFolder(), HF_ENDPOINT: url, PATH: "", ...extra };
  if (hasRuntime) mkdirSync(runtimeFolder(env), { recursive: true });
  const supply = createSupply(env);
  const places = names.map((name) => placeOf(`hf:acme/chat/${name}.gguf`, "", env));
  for (const place of places) supply.expect(place);
  const statuses = [];
  const call = { signal: new AbortController().signal, onStatus: (status) => statuses.push(status) };
  return { env, supply, places, statuses, fetch: () => Promise.all(places.map((place) => supply.fetch(place, call))) };
}

test("a download shows its size, the panel's size and its progress, and happens once", async () => {
  const hub = await startHub(FILES);
  const { fetch, statuses } = user(hub.url);
  await Promise.all([fetch(), fetch()]);
  await fetch();
  expect(statuses[0]).toBe("downloading: 0% of 2 MB (the panel: 5 MB)");
  expect(statuses).toContain("downloading: 100% of 3 MB (the panel: 5 MB)");
  expect(hub.downloads).toEqual([0, 0]);
});

test("one wrong name stops the panel before anything is installed or downloaded", async () => {
  const hub = await startHub(FILES);
  const { fetch, env } = user(hub.url, { names: ["a", "typo"], hasRuntime: false });
  await expect(fetch()).rejects.toThrow(/typo\.gguf: .* 404/);
  expect(readdirSync(env.HOME)).toEqual([]);
});

test("a disk that is too small is found before the download", async () => {
  const url = await serve((_request, response) =>
    response.writeHead(206, { "content-range": `bytes 0-0/${1e15}` }).end("G"),
  );
  await expect(user(url).fetch()).rejects.toThrow(/free, and the models need 2000000\.0 GB.*XDG_CACHE_HOME/);
});

test("a cache that cannot be written is named", async () => {
  const file = join(scratchFolder(), "a file");
  writeFileSync(file, "");
  const { fetch } = user((await startHub(FILES)).url, { XDG_CACHE_HOME: file, hasRuntime: false });
  await expect(fetch()).rejects.toThrow(/a file.xp-gate cannot be written \(ENOTDIR\).*XDG_CACHE_HOME/);
});

test("a connection test downloads nothing", async () => {
  const hub = await startHub(FILES);
  const { supply, places } = user(hub.url);
  await expect(supply.check(places[0])).rejects.toThrow("The first review fetches it");
  expect(hub.downloads).toEqual([]);
});

test("without npm, no model is downloaded", async () => {
  const hub = await startHub(FILES);
  const { fetch } = user(hub.url, { names: ["a"], hasRuntime: false, PATH: scratchFolder() });
  await expect(fetch()).rejects.toThrow("npm is not on the PATH");
  expect(hub.downloads).toEqual([]);
});

test("an install that the registry refuses gives npm's words, and does not count as done", async () => {
  const npm_config_registry = await serve((_request, response) => response.writeHead(403).end());
  const options = { names: ["a"], hasRuntime: false, PATH: process.env.PATH, npm_config_registry };
  const { fetch, env } = user((await startHub(FILES)).url, options);
  await expect(fetch()).rejects.toThrow(/Cannot install node-llama-cpp .*npm failed \(.*403/);
  expect(existsSync(runtimeFolder(env))).toBe(false);
});
