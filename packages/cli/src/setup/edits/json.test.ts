import fc from "fast-check";
import { type ParseError, parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { jsonItem, jsonKey } from "./json.js";

const gap = fc.constantFrom("", " ", "\n", "\r\n\t", " // a, ] } note\n", "/* , */", "\n  // 注释\n  ");
const between = (open: string, close: string, members: fc.Arbitrary<string[]>) =>
  fc.tuple(members, gap, gap, gap, fc.boolean()).map(([list, first, inner, last, comma]) => {
    return open + first + list.join(`,${inner}`) + (comma && list.length > 0 ? "," : "") + last + close;
  });
const scalar = fc.constantFrom("1", '"http://a,b"', "null", "{}", "[1]");
const member = (name: string, value: fc.Arbitrary<string>) =>
  fc.option(
    fc.tuple(gap, value).map(([space, text]) => `"${name}":${space}${text}`),
    { freq: 3 },
  );
const object = (...members: fc.Arbitrary<string | null>[]) =>
  between(
    "{",
    "}",
    fc.tuple(...members).map((all) => all.filter((one) => one !== null)),
  );
const inner = object(member("x", scalar), member("list", between("[", "]", fc.array(scalar, { maxLength: 3 }))));
const config = fc
  .tuple(gap, object(member("a", scalar), member("hooks", inner), member("z", scalar)), gap)
  .map((parts) => parts.join(""));

function parsed(text: string) {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  return value;
}

test.each([
  ["key", jsonKey, "new", () => ({ mine: [1] })],
  ["item", jsonItem, "list", (before = []) => [...before, { mine: [1] }]],
])("adding a %s changes nothing else, and is undone to the byte", (_kind, editor, name, expected) => {
  const key = ["hooks", name];
  const property = fc.property(config, (text) => {
    const before = parsed(text);
    const added = editor.add(text, key, { mine: [1] });
    expect(parsed(added.text)).toEqual({
      ...before,
      hooks: { ...before.hooks, [name]: expected(before.hooks?.[name]) },
    });
    const removed = editor.remove(added.text, key, editor.values(added.text, key).length - 1);
    expect(added.blanks.reduceRight((rest, blank) => editor.restore(rest, blank), removed)).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("removing any item leaves the others and every comment", () => {
  const property = fc.property(
    between("[", "]", fc.array(scalar, { minLength: 1, maxLength: 4 })),
    fc.nat(),
    (text, pick) => {
      const index = pick % parsed(text).length;
      const rest = jsonItem.remove(text, [], index);
      expect(parsed(rest)).toEqual(parsed(text).toSpliced(index, 1));
      expect(rest.match(/note|注释|\/\*/g)).toEqual(text.match(/note|注释|\/\*/g));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("of two members with one name, the one that a host reads is edited", () => {
  const { text } = jsonKey.add('{ "a": { "x": 1 }, "a": { "y": 2 } }', ["a", "z"], 3);
  expect(JSON.parse(text)).toEqual({ a: { y: 2, z: 3 } });
});
