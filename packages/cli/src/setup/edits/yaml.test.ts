import { expect, test } from "vitest";
import { parse } from "yaml";
import { yamlItem } from "./yaml.js";

const ITEM = { insert: [{ id: "xp-gate", name: "file:///a%20b/#: x" }] };

test.each([
  null,
  "",
  "# only a comment",
  "# empty\n[]\n",
  "[]",
  "[{ id: a }] # flow\n",
  "[\n  { id: a },\n]\n",
  "- id: a # why\n  disabled: true\n# last\n",
  "\ufeff---\r\n  - id: a\r\n    config: |\r\n      text\r\n",
  "- id: a\n  disabled: !!js process.env.X",
])("an item is added to %j, and taken out to the byte", (text) => {
  const added = yamlItem.add(text, [], ITEM);
  const before = parse(text ?? "", { logLevel: "error" }) ?? [];
  expect(parse(added.text, { logLevel: "error" })).toEqual([...before, ITEM]);
  const removed = yamlItem.remove(added.text, [], before.length);
  expect(added.blanks.reduce((rest, blank) => yamlItem.restore(rest, blank), removed)).toBe(text);
});

test.each(["a: 1\n", "- [\n", "- a\n...\n", "# mine\r- a\r"])("%j is refused", (text) => {
  expect(() => yamlItem.add(text, [], ITEM)).toThrow(/list|parse/);
});
