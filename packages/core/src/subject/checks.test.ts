import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseConfig } from "../config/file.js";
import { keysInConfig } from "./checks.js";

test("the config's keys include those in a file, in a list of seats and after an unset variable", () => {
  const folder = mkdtempSync(join(tmpdir(), "xp-gate-keys-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "key.txt"), "from-a-file\n");
  const settings = {
    providers: { spare: { api_key: "{file:key.txt}" }, broken: { api_key: "{env:no name}" } },
    profiles: { spare: { experts: [{ role: "technical", headers: { "x-key": "{env:UNSET}{env:SEAT_KEY}" } }] } },
  };
  const file = parseConfig(JSON.stringify(settings), { path: join(folder, "config.json"), trusted: true });
  const keys = keysInConfig({ file }, { SEAT_KEY: "from-a-variable" });
  expect(keys).toEqual(expect.arrayContaining(["from-a-file", "from-a-variable"]));
});
