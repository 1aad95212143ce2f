import { expect, test } from "vitest";
import { blocksIn, codeBlock, spansIn } from "./markdown-code.js";

const shown = (parts) => parts.map(({ text, isCode }) => (isCode ? [text] : text));

test.for([
  ["Use:\n```js\nif (a) {\n  b();\n}\n```\nDone.", ["Use:", ["if (a) {\n  b();\n}"], "Done."]],
  ["改为：```python\r\n  x = 1\r\n```即可", ["改为：", ["  x = 1"], "即可"]],
  ["```\nf(`a`);```", [["f(`a`);"]]],
  ["~~~sh\nls\n~~~\n```suggestion:-0+0\nx", [["ls"], ["x"]]],
  ["````md\n```\ninner\n```\n````", [["```\ninner\n```"]]],
  ["No ```block``` here", ["No ```block``` here"]],
])("the blocks of %j", ([text, parts]) => {
  expect(shown(blocksIn(text))).toEqual(parts);
});

test("a span ends at a run of backticks as long as its first", () => {
  expect(shown(spansIn("a `b` ``c`d`` ```e``` ` f"))).toEqual(["a ", ["b"], " ", ["c`d"], " ", ["e"], " ` f"]);
});

test("code cannot end its own block", () => {
  expect(codeBlock("```\n@ann")).toBe("````\n```\n@ann\n````");
});
