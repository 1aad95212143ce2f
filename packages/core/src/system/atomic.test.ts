import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../../test/support/project.js";
import { writeAtomic } from "./atomic.js";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

/** Writes over a file on a system whose next `times` renames fail with `code`. */
function writeOver(platform, code, times) {
  const folder = scratchFolder();
  const path = join(folder, "file");
  writeFileSync(path, "old");
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  const pause = vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  vi.mocked(renameSync).mockReset();
  for (let count = 0; count < times; count++) {
    vi.mocked(renameSync).mockImplementationOnce(() => {
      throw Object.assign(new Error(code), { code });
    });
  }
  onTestFinished(() => void vi.restoreAllMocks());
  let thrown;
  try {
    writeAtomic(path, "new");
  } catch (error) {
    thrown = error.code;
  }
  expect(readdirSync(folder)).toEqual(["file"]);
  return { text: readFileSync(path, "utf8"), thrown, waitedMs: pause.mock.calls.reduce((ms, call) => ms + call[3], 0) };
}

test.each(["EPERM", "EACCES", "EBUSY"])("on Windows, a rename that fails with %s is tried again", (code) => {
  expect(writeOver("win32", code, 3)).toEqual({ text: "new", thrown: undefined, waitedMs: 70 });
});

test("a file that is never let go keeps its text, and the wait ends after ten seconds", () => {
  expect(writeOver("win32", "EPERM", 99)).toEqual({ text: "old", thrown: "EPERM", waitedMs: 10_230 });
});

test.each([
  ["win32", "ENOSPC"],
  ["linux", "EPERM"],
])("on %s, %s is not waited for", (platform, code) => {
  expect(writeOver(platform, code, 1)).toEqual({ text: "old", thrown: code, waitedMs: 0 });
});
