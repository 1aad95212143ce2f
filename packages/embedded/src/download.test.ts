import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { serve, startHub } from "../../../test/support/hub.js";
import { scratchFolder } from "../../../test/support/project.js";
import { download, lookUp } from "./download.js";

const CONTENT = Buffer.from(Array.from({ length: 1000 }, (_, at) => at % 251));

function client(url, { env = {}, silenceMs = 60_000 } = {}) {
  const folder = scratchFolder();
  const file = { repository: "acme/chat", revision: "main", name: "m.gguf", path: join(folder, "m.gguf") };
  async function fetch(onBytes = () => {}, signal = new AbortController().signal) {
    const transfer = { env: { HF_ENDPOINT: `${url}/`, ...env }, signal, patience: { silenceMs, pauseMs: 1 } };
    await download(file, await lookUp(file, transfer), transfer, onBytes);
    return readFileSync(file.path);
  }
  return { fetch, left: () => readdirSync(folder) };
}

const hubWith = (spoil) => startHub({ "acme/chat/m.gguf": CONTENT }, spoil);
const first = (answer) => (response, body, count) => count === 1 && Boolean(answer(response, body));
const stall = first((response, body) => response.write(body.subarray(0, 400)));

async function cancelMidway({ fetch }) {
  const cancel = new AbortController();
  await expect(fetch(() => cancel.abort(new Error("cancelled")), cancel.signal)).rejects.toThrow("cancelled");
}

test("the token goes to the hub and not to its storage", async () => {
  const hub = await hubWith();
  expect(await client(hub.url, { env: { HF_TOKEN: "t0ken" } }).fetch()).toEqual(CONTENT);
  expect(hub.authorizations).toEqual({ hub: new Set(["Bearer t0ken"]), storage: new Set([undefined]) });
});

test("a cancelled download is resumed by the next run", async () => {
  const hub = await hubWith(stall);
  const user = client(hub.url);
  await cancelMidway(user);
  expect(user.left()).toEqual([expect.stringMatching(/\.part$/)]);
  expect(await user.fetch()).toEqual(CONTENT);
  expect(hub.downloads).toEqual([0, 400]);
  expect(user.left()).toEqual(["m.gguf"]);
});

test("the start of a file that has since changed on the hub is thrown away", async () => {
  const files = { "acme/chat/m.gguf": CONTENT };
  const user = client((await startHub(files, stall)).url);
  await cancelMidway(user);
  files["acme/chat/m.gguf"] = Buffer.alloc(1000, 7);
  expect(await user.fetch()).toEqual(Buffer.alloc(1000, 7));
  expect(user.left()).toEqual(["m.gguf"]);
});

test("a line that keeps breaking is followed for as long as it gains ground", async () => {
  const hub = await hubWith((response, body) => Boolean(response.end(body.subarray(0, 100))));
  expect(await client(hub.url).fetch()).toEqual(CONTENT);
  expect(hub.downloads).toHaveLength(10);
});

test("a silent line is given up and resumed", async () => {
  expect(await client((await hubWith(stall)).url, { silenceMs: 1000 }).fetch()).toEqual(CONTENT);
});

test("a server that ignores the range starts the file again", async () => {
  const hub = await hubWith((response, body, count) =>
    Boolean(count === 1 ? response.end(body.subarray(0, 400)) : response.writeHead(200).end(CONTENT)),
  );
  expect(await client(hub.url).fetch()).toEqual(CONTENT);
});

test.for([
  ["other bytes", Buffer.alloc(1000)],
  ["too many bytes", Buffer.concat([CONTENT, CONTENT])],
])("a download with %s is deleted", async ([, wrong]) => {
  const user = client((await hubWith(first((response) => response.end(wrong)))).url);
  await expect(user.fetch()).rejects.toThrow("does not match the hub's checksum");
  expect(user.left()).toEqual([]);
});

test.for([
  [401, {}, "401; the repository is misspelt, or needs an HF_TOKEN", 1],
  [403, {}, "403; this network or mirror does not serve the model", 1],
  [404, {}, "404; it has no such file", 1],
  [503, {}, "503", 4],
  [200, { "content-type": "text/html" }, "a web page came in its place", 1],
  [302, { location: "/again" }, "redirects in a circle", 9],
  [302, { location: "ftp://[" }, "302", 1],
])("a hub that answers %i is an error with the cause and the ways out", async ([status, headers, cause, tries]) => {
  let requests = 0;
  const url = await serve((_request, response) => ++requests && response.writeHead(status, headers).end());
  const error = await client(url)
    .fetch()
    .catch((thrown) => thrown);
  expect(error.code).toBe("MODEL_DOWNLOAD");
  expect(error.message).toContain(cause);
  expect(error.message).toMatch(/acme\/chat\/m\.gguf.*HF_ENDPOINT.*smaller models or local GGUF files/);
  expect(requests).toBe(tries);
});

test("a hub that drops every connection is named", async () => {
  const url = await serve((request) => request.destroy());
  await expect(client(url).fetch()).rejects.toThrow(`${new URL(url).host} cannot be reached (socket hang up)`);
});
