import { join } from "node:path";
import { expect, test } from "vitest";
import { put } from "../../../test/setup/machine.js";
import { scratchFolder } from "../../../test/support/project.js";
import { checkModelFields } from "./agents.js";

test.each([
  ['---\nmodel: "[Qwen3.8-Flash](qfmodel)"\n---\n', undefined],
  ["\ufeff---\r\ndescription: a: b\r\nmodel: '[通义](qfmodel)' # mine\r\n---\r\n", undefined],
  ["---\nmodel: [Qwen3.8-Flash](qfmodel)\n---\n", "malformed"],
  ["---\nmodel: qfmodel\n---\n", "malformed"],
  ['---\nmodel: "[Qwen]（qfmodel）"\n---\n', "malformed"],
  ['---\nmodel: "[Qwen3.7-Plus](qmodel)"\n---\n', "outdated"],
  ['---\nname: a\n---\nmodel: "[Qwen](qfmodel)"\n', "no"],
])("the model field of %j is judged %s", (text, fault) => {
  const folder = scratchFolder();
  put(join(folder, "delphi-architecture.md"), text);
  expect(checkModelFields(folder).map((check) => /(\w+) model field/.exec(check.text)?.[1])).toEqual(
    fault ? [fault] : [],
  );
});
