import { pbkdf2 } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serve, startHub } from "../../../test/support/hub.js";
import { scratchFolder } from "../../../test/support/project.js";
import { download } from "./download.js";
import { openHub } from "./hub.js";

const CONTENT = Buffer.from(Array.from({ length: 1000 }, (_, at) => at % 251));

function client(url, { env = {}, silenceMs = 60_000 } = {}) {
  const folder = scratchFolder();
  const file = { repository: "acme/chat", revision: "main", name: "m.gguf", path: join(folder, "m.gguf") };
  async function fetch(onBytes = () => {}, signal = new AbortController().signal) {
    const hub = await openHub({ HF_ENDPOINT: `${url}/`, ...env }, signal, { silenceMs, pauseMs: 1 });
    onTestFinished(hub.close);
    await download({ ...file, ...(await hub.listing(file)) }, hub, onBytes);
    return readFileSync(file.path);
  }
  return { fetch, left: () => readdirSync(folder) };
}

const hubWith = (spoil) => startHub({ "acme/chat/m.gguf": CONTENT }, spoil);
const first = (answer) => (response, body, count) => count === 1 && Boolean(answer(response, body));
const stall = first((response, body) => response.write(body.subarray(0, 400)));

const breakAfter = (bytes) => (response, body) => {
  response.flushHeaders();
  response.write(body.subarray(0, bytes), () => (body.length > bytes ? response.socket.end() : response.end()));
  return true;
};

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

test("a line that keeps breaking is followed for as long as it gains ground, on a busy machine too", async () => {
  const hub = await hubWith(breakAfter(100));
  // Whatever waits for one of Node's four worker threads is now slower than the line.
  for (let thread = 0; thread < 4; thread++) pbkdf2("", "", 200_000, 32, "sha256", () => {});
  expect(await client(hub.url).fetch()).toEqual(CONTENT);
  expect([...new Set(hub.downloads)]).toEqual([0, 100, 200, 300, 400, 500, 600, 700, 800, 900]);
});

test("a line that gains no more ground is given up, and what came is kept", async () => {
  const user = client(
    (await hubWith((response, body, count) => breakAfter(count === 1 ? 400 : 0)(response, body))).url,
  );
  await expect(user.fetch()).rejects.toThrow("the same command resumes it");
  expect(user.left()).toEqual([expect.stringMatching(/\.part$/)]);
});

test("the proxy carries the requests for a hub that is not on this machine", async () => {
  const asked = [];
  const HTTP_PROXY = await serve((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "content-length": CONTENT.length }).end(CONTENT);
  });
  expect(await client("http://hub.invalid/mirror", { env: { HTTP_PROXY } }).fetch()).toEqual(CONTENT);
  expect(new Set(asked)).toEqual(new Set(["http://hub.invalid/mirror/acme/chat/resolve/main/m.gguf"]));
  const socks = client("http://hub.invalid", { env: { HTTP_PROXY: HTTP_PROXY.replace("http", "socks5") } });
  await expect(socks.fetch()).rejects.toThrow("HTTP_PROXY is not an http or https proxy");
});

test("a mirror that gives the checksum as its own tag is held to it", async () => {
  const headers = { "content-length": 1000, "x-repo-commit": "c0ffee", etag: `"${"a".repeat(64)}"` };
  const url = await serve((_request, response) => response.writeHead(200, headers).end(CONTENT));
  await expect(client(url).fetch()).rejects.toThrow("does not match the hub's checksum");
});

test("a token that cannot be sent is refused, and not shown", async () => {
  const error = await client((await hubWith()).url, { env: { HF_TOKEN: "hf_one\ntwo" } })
    .fetch()
    .catch((thrown) => thrown);
  expect(error.message).toBe("HF_TOKEN holds a character that no token has. Copy it again, or unset it.");
});

test("a silent line is given up and resumed", async () => {
  expect(await client((await hubWith(stall)).url, { silenceMs: 1000 }).fetch()).toEqual(CONTENT);
});

test("a server that ignores the range starts the file again", async () => {
  const hub = await hubWith((response, body, count) =>
    Boolean(count === 1 ? breakAfter(400)(response, body) : response.writeHead(200).end(CONTENT)),
  );
  expect(await client(hub.url).fetch()).toEqual(CONTENT);
});

test.for([
  ["other bytes", Buffer.alloc(1000)],
  ["too many bytes", Buffer.concat([CONTENT, CONTENT])],
])("a download with %s is deleted", async ([, wrong]) => {
  const user = client((await hubWith(first((response) => response.writeHead(200).end(wrong)))).url);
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
  await expect(client(url).fetch()).rejects.toThrow(`${new URL(url).host} cannot be reached (other side closed)`);
});
