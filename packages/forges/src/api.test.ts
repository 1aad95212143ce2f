import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { connect, secondsToWait } from "./api.js";
import { sitesOf } from "./sites.js";

test.for([
  [429, { "retry-after": "7" }, "", 7],
  [429, { "retry-after": "Thu, 01 Jan 1970 00:17:00 GMT" }, "", 20],
  [429, { "ratelimit-remaining": "0", "ratelimit-reset": "1030" }, "", 30],
  [429, {}, "", 60],
  [403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1600" }, "", 600],
  [403, { "x-ratelimit-remaining": "9", "x-ratelimit-reset": "1600" }, "a secondary rate limit", 60],
  [403, { "x-ratelimit-remaining": "9" }, "Resource not accessible", undefined],
  [200, { "x-ratelimit-remaining": "0" }, "", undefined],
])("%i with %j %s", ([status, headers, text, seconds]) => {
  expect(secondsToWait({ status, text, header: (name) => headers[name] }, 1_000_000)).toBe(seconds);
});

test("a host with no scheme that serves plain HTTP is told to write http://", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const { api, close } = await connect(sitesOf({ GITEA_HOST: host })[0], "token", { env: {}, tell() {} });
  onTestFinished(close);
  await expect(api.read("/user")).rejects.toThrow(`write http://${host} in`);
});
