import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { describe, expect, onTestFinished, test } from "vitest";
import { projectWithPanel, scratchFolder } from "../support/project.js";
import { configFor, fail } from "../support/provider.js";
import { requireProgram } from "../support/tools.js";
import { KEY } from "./seat.js";

const HOST = "api.example.test";
const portOf = ({ url }) => Number(new URL(url).port);

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

function splice(socket, port) {
  pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});
}

/** TLS in front of the provider, for `HOST` and for loopback. Gives its port and the variable that trusts it. */
async function withTls(context, { top }, provider) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(top, name));
  const flags = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${HOST} -addext subjectAltName=DNS:${HOST},IP:127.0.0.1`;
  execFileSync(requireProgram(context, "openssl"), [...flags.split(" "), "-keyout", key, "-out", cert], {
    stdio: "pipe",
  });
  const pem = { key: readFileSync(key), cert: readFileSync(cert) };
  const port = await listening(createTlsServer(pem, (socket) => splice(socket, portOf(provider))));
  return { port, trust: { NODE_EXTRA_CA_CERTS: cert } };
}

/** A proxy that wants a login, and leads to `port` whatever host it is asked for. */
async function startProxy(port) {
  const seen = [];
  const admits = ({ method, url, headers }) => {
    seen.push(`${method} ${url}`);
    return headers["proxy-authorization"] === `Basic ${btoa("me:p@ss-word")}`;
  };
  const server = createServer((request, response) => {
    if (!admits(request)) return response.writeHead(407).end();
    const target = { host: "127.0.0.1", port, method: "POST", headers: request.headers, agent: false };
    request.pipe(forward(target, (reply) => reply.pipe(response.writeHead(reply.statusCode))).on("error", () => {}));
  });
  server.on("connect", (request, socket) => {
    if (!admits(request)) return socket.on("error", () => {}).end("HTTP/1.1 407 Login\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, port);
  });
  const address = `127.0.0.1:${await listening(server)}`;
  return { seen, url: `http://me:p%40ss-word@${address}`, wrongLogin: `http://me:wrong-word@${address}` };
}

describe("through a proxy", () => {
  test.for([
    ["https", "HTTPS_PROXY", `CONNECT ${HOST}:443`],
    ["http", "HTTP_PROXY", `POST http://${HOST}/v1/chat/completions`],
  ])("a review over %s passes, and a wrong login is named but not shown", async ([scheme, variable, line], context) => {
    const { project, provider } = await projectWithPanel();
    const tls = await withTls(context, project, provider);
    const proxy = await startProxy(scheme === "https" ? tls.port : portOf(provider));
    project.write(".delphi-config.json", configFor(`${scheme}://${HOST}/v1`));
    const through = (url) => project.review(["design.md"], { env: { ...tls.trust, [variable]: url } });

    const refused = await through(proxy.wrongLogin);
    expect(refused).toMatchObject({ code: 3, error: { code: "PROXY" } });
    expect(JSON.stringify(refused)).not.toContain("wrong-word");
    const result = await through(proxy.url);
    expect(result).toMatchObject({ code: 0, experts: Array(3).fill({ channel: "external" }) });
    // In each of the two runs, every seat also asks for the list of models, which this provider lacks.
    expect(proxy.seen.map((seen) => seen.replace(/^GET (.*)models$/, "POST $1chat/completions"))).toEqual(
      Array(3 + 4 + 2 * 3).fill(line),
    );
  });

  test("a tracked config sends nothing until it is named", async () => {
    const { project, provider } = await projectWithPanel();
    const proxy = await startProxy(portOf(provider));
    const config = configFor(`http://${HOST}/v1`);
    config.providers.p.api_key = "${MY_KEY}";
    project.commit({ ".delphi-config.json": config });
    const env = { HTTP_PROXY: proxy.url, MY_KEY: KEY };
    expect(await project.review(["design.md"], { env })).toMatchObject({
      code: 2,
      error: { code: "DelphiSetupError" },
    });
    expect(proxy.seen).toEqual([]);
    expect((await project.review(["design.md", "--config", ".delphi-config.json"], { env })).code).toBe(0);
    expect(provider.calls[0].request.headers.authorization).toBe(`Bearer ${KEY}`);
  });
});

test("an unknown certificate gets no key, and the error names the variable that trusts it", async (context) => {
  const { project, provider } = await projectWithPanel();
  const { port, trust } = await withTls(context, project, provider);
  project.write(".delphi-config.json", configFor(`https://127.0.0.1:${port}/v1`));
  expect((await project.review(["design.md"])).error.message).toContain("NODE_EXTRA_CA_CERTS");
  expect(provider.calls).toEqual([]);
  expect((await project.review(["design.md"], { env: trust })).code).toBe(0);
});

test("a refused key names the seat, the endpoint and the fix, and is in no output and no file", async () => {
  const echo = (call) => fail(call, 401, `Bad key: ${call.request.headers.authorization}`);
  const { project, provider } = await projectWithPanel((call) => (call.role === "technical" ? echo(call) : undefined));
  const flags = ["--base-url", provider.url, "--models", "a,b,c"];
  const { code, stdout, stderr } = await project.run(["review", "design.md", ...flags], {
    env: { DELPHI_API_KEY: KEY },
  });
  expect(code).toBe(3);
  expect(stdout).toMatch(new RegExp(`technical, b at ${provider.url}.*key was refused.*Check the API key`));
  expect(stdout + stderr).not.toContain(KEY);
  const entries = readdirSync(project.top, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  expect(files.some((path) => path.endsWith("record.json"))).toBe(true);
  expect(files.filter((path) => readFileSync(path).includes(KEY))).toEqual([]);
});

test("a broken config exits 2 with its line, before any call and with no stack trace", async () => {
  const { project, provider } = await projectWithPanel(undefined, { consensus: { max_review_rounds: 9 } });
  const { code, stdout, stderr } = await project.run(["review", "design.md"]);
  expect([code, provider.calls]).toEqual([2, []]);
  expect(stdout + stderr).toMatch(/\.delphi-config\.json:\d+: consensus\.max_review_rounds must be/);
  expect(stdout + stderr).not.toMatch(/^\s+at /m);
});

test("a review loads the SDK of its own format and the catalogue, and a reused one loads neither", async () => {
  const { project } = await projectWithPanel();
  // V8's coverage lists every script that a process has run.
  async function run() {
    const folder = scratchFolder();
    const { reused } = await project.review(["design.md"], { env: { NODE_V8_COVERAGE: folder } });
    const scripts = readdirSync(folder).flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")).result);
    const code = scripts.filter(({ url }) => url.startsWith("file:")).map(({ url }) => readFileSync(new URL(url)));
    const sdks = ["OPENAI", "ANTHROPIC"].filter((name) => code.some((text) => text.includes(`${name}_BASE_URL`)));
    return { reused, sdks, hasCatalogue: code.some((text) => text.includes("api_pattern")) };
  }
  expect(await run()).toEqual({ reused: false, sdks: ["OPENAI"], hasCatalogue: true });
  expect(await run()).toEqual({ reused: true, sdks: [], hasCatalogue: false });
});
