import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { startIsolated } from "../support/namespace.js";
import { REPOSITORY, scratchFolder } from "../support/project.js";
import { loggedInClis } from "./panel.js";
import { CLIS } from "./vendors.mjs";

test("each real CLI is asked whether it is logged in, and for its models, with no call", async (context) => {
  const HOME = scratchFolder();
  const { vendors, PATH } = await loggedInClis(context, HOME, Object.keys(CLIS));
  // Bundled, so that it can run in the namespace.
  const outfile = join(HOME, "find.mjs");
  const contents = `import { findAgentClis } from "./packages/agent-clis/src/index.ts";
    console.log(JSON.stringify(await findAgentClis(process.env)));`;
  const banner = { js: 'import{createRequire as from_}from"node:module";const require=from_(import.meta.url);' };
  const options = { bundle: true, platform: "node", format: "esm", mainFields: ["module", "main"], banner, outfile };
  await build({ stdin: { contents, resolveDir: REPOSITORY }, ...options });
  const find = async () => {
    const run = await startIsolated([process.execPath, outfile], {
      cwd: HOME,
      env: { HOME, PATH },
      reaches: [vendors.url],
    });
    return JSON.parse((await run.exited).output);
  };

  const ready = await find();
  expect(ready).toMatchObject(
    Object.entries(CLIS).map(([provider, { model }]) => ({
      provider,
      state: "ready",
      models: expect.arrayContaining([model]),
    })),
  );
  expect(ready[2].models.filter((id) => !id.startsWith("anthropic/"))).toEqual([]);
  expect(vendors.calls).toEqual([]);

  rmSync(join(HOME, CLIS.codex.loginFile));
  rmSync(join(HOME, CLIS.opencode.loginFile));
  rmSync(join(HOME, CLIS["claude-code"].loginFile));
  expect(await find()).toMatchObject(
    Array(3).fill({ state: "logged-out", models: [], fault: expect.stringContaining("login`") }),
  );
});
