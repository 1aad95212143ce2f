import { expect, test } from "vitest";
import { suggestionFor } from "./suggestion.js";

const LINES = ["  @cached", "  log(card);", "  charge(order);\r", '  const password = "hunter2hunter2";'];
const diff = () => LINES.map((text, at) => ({ path: "a.js", line: at + 1, text }));
const rows = (...numbers) => numbers.map((line) => ({ line, text: `+${LINES[line - 1].trimEnd()}`, quoted: true }));
const suggested = (finding) =>
  suggestionFor({ file: "a.js", quote: "charge(order);", excerpt: rows(3), replacement: "pay();", ...finding }, diff)
    ?.code;
const both = { quote: "+  @cached\n+  log(card);", excerpt: rows(1, 2) };

test.for([
  [{}, "  pay();"],
  [{ replacement: "  if (due) {\r\n    pay();\r\n  }\n" }, "  if (due) {\n    pay();\n  }"],
  [{ ...both, replacement: "  @cached\n  log(id);" }, "  @cached\n  log(id);"],
])("%j is suggested", ([finding, code]) => {
  expect(suggested(finding)).toBe(code);
});

test.for([
  ["no replacement", { replacement: undefined }],
  ["the same code", { replacement: "charge(order);" }],
  ["a part of a line", { quote: "charge(" }],
  ["more lines than were found", { quote: "charge(order);\nship();" }],
  ["a quote that stands twice", { also_at: [9] }],
  ["a removed line", { excerpt: [{ ...rows(3)[0], line: null }] }],
  ["a line outside the diff", { excerpt: [{ ...rows(3)[0], line: 40 }] }],
  ["lines without their indentation", { replacement: "if (due)\n  pay();" }],
  ["a diff's mark", { replacement: "+  pay();" }],
  ["a line number", { replacement: "3+  pay();" }],
  ["a new mention", { replacement: "pay(); // @ann" }],
  ["a slash command", { replacement: "  pay();\n/merge" }],
  ["a fence", { replacement: "  pay();\n```" }],
  ["hidden characters", { replacement: "pay(\u202e);" }],
  ["masked text", { replacement: 'pay("[masked password]");' }],
  ["a secret", { replacement: LINES[3] }],
  [
    "a line that the seat saw masked",
    {
      quote: 'const password = "[masked password]";',
      excerpt: [{ line: 4, text: '+  const password = "[masked password]";', quoted: true }],
    },
  ],
])("there is none for %s", ([, finding]) => {
  expect(suggested(finding)).toBeUndefined();
});
