import { realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { configFor, startProvider } from "../support/provider.js";
import { put } from "./machine.js";
import { repository } from "./repository.js";

const TOO_OLD = /xp-gate needs git 2\.29 or later, and this is git 2\.2\d\S*\. Upgrade git/;

/** A repository whose git gives this version, and notes each time that it is asked. */
async function withGit(version) {
  const m = repository();
  const provider = await startProvider();
  onTestFinished(provider.close);
  m.write(".delphi-config.json", configFor(provider.url));
  const [path, real] = [join(m.bin, "git"), realpathSync(join(m.bin, "git"))];
  rmSync(path);
  const answer = `echo >>"$HOME/asked"; echo "git version ${version}"; exit`;
  put(path, `#!/bin/sh\nif [ "$1" = version ]; then ${answer}; fi\nexec "${real}" "$@"\n`, 0o755);
  const input = `refs/heads/main ${m.git("rev-parse", "HEAD")} refs/heads/main ${m.base}\n`;
  return Object.assign(m, { provider, hook: () => m.run(["hook", "pre-push", "origin", "url"], { input }) });
}

test.each(["2.27.0", "2.28.0.windows.1", "2.24.3 (Apple Git-128)"])("git %s is named as too old", async (version) => {
  const m = await withGit(version);
  expect(await m.run(["doctor"])).toMatchObject({ code: 1, stdout: expect.stringMatching(TOO_OLD) });
  expect(await m.hook()).toMatchObject({ code: 1, stderr: expect.stringMatching(TOO_OLD) });
  const review = await m.review(["--mode", "code-walkthrough"]);
  expect(review).toMatchObject({ code: 2, error: { message: expect.stringMatching(TOO_OLD) } });
  expect(m.provider.calls.filter(({ round }) => round)).toEqual([]);
});

test.each(["2.29.0", "3.0.0"])("git %s will do, and an open gate does not ask for its version", async (version) => {
  const m = await withGit(version);
  expect((await m.run(["doctor"])).code).toBe(0);
  expect((await m.review(["--mode", "code-walkthrough"])).verdict).toBe("APPROVED");
  rmSync(m.inHome("asked"));
  expect([(await m.hook()).code, (await m.run(["verify", "push"])).code]).toEqual([0, 0]);
  expect(m.exists("../home/asked")).toBe(false);
});
