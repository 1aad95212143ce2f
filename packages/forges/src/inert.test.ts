import fc from "fast-check";
import { expect, test } from "vitest";
import { code, inert, inertParagraphs } from "./inert.js";

test.for([
  ["/close", "\\/close"],
  ["Done.\n/merge", "Done. /merge"],
  ["::error::x", "\\::|error::x"],
  ["Use `a[0] < b`, not a[0]", "Use `a[0] < b`, not a\\[0\\]"],
  ["见https://example.com/a_b。请问@张三", "见`https://example.com/a_b`。请问@|张三"],
  ["Use ``a`b`` and\n```js\nf(\n1)\n```", "Use `` a`b `` and `f( 1)`"],
  ["Fixes #12 and !3", "Fixes \\#|12 and \\!|3"],
])("%j", ([text, markdown]) => {
  expect(inert(text, 100).replaceAll("\u2060", "|")).toBe(markdown);
});

test("a fenced block keeps its lines, and can neither be applied nor call anyone", () => {
  const text = "Write *this*:\n````suggestion\n@cached\n  f();\n```\n/merge\n````\n- done";
  expect(inertParagraphs(text, 100, "**Fix**: ").map((one) => one.replaceAll("\u2060", "|"))).toEqual([
    "**Fix**: Write \\*this\\*:",
    "````\n@|cached\n  f();\n```\n/|merge\n````",
    "\\- done",
  ]);
});

test("a quote's own backticks do not end its span", () => {
  expect(code("`a` ``b``", 100)).toBe("``` `a` ``b`` ```");
});

test("no text keeps a mention, a line break, a command, or markup outside its code spans", () => {
  const parts = fc.constantFrom(..."`\\@/<![]()\n\r x1#:", "``", "https://a.b/c", "<!--", "\u2028", "\x1b");
  fc.assert(
    fc.property(fc.array(parts, { maxLength: 14 }), (all) => {
      const markdown = inert(all.join(""), 300);
      expect(markdown).not.toMatch(/@(?!\u2060)|[\n\r]|^\s*[/:]/);
      expect(markdown.replace(/\\.|(`+)(?!`).+?(?<!`)\1(?!`)/g, "")).not.toMatch(/[`<[]|:\/\//);
    }),
    { seed: 15, numRuns: 2000 },
  );
});
