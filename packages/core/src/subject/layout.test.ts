import { expect, test } from "vitest";
import { tokensOf } from "./chunks.js";
import { layOut } from "./layout.js";

/** About `tokens` of text, in files of 1,000, on a panel with this window. */
function layoutOf(tokens, contextTokens, kind = "hunk") {
  const sections = Array.from({ length: tokens / 1000 }, (_, file) => {
    const lines = Array.from({ length: 98 }, (_, at) => `+step(${file}, ${at})`.padEnd(31, ";"));
    return { kind, file: `f${file}`, header: `f${file}`, heading: "", line: 1, oldLine: 0, lines, rawLines: lines };
  });
  const subject = { sections, files: [], given: [], outline: "" };
  return layOut(subject, { notes: () => [] }, [{ role: "technical", contextTokens }], true);
}

test("a change of up to 30,000 tokens counts as small, unless the window splits it", () => {
  const isSmall = (tokens, window) => layoutOf(tokens, window).isSmall;
  expect([isSmall(30_000, 128_000), isSmall(33_000, 128_000), isSmall(30_000, 32_000)]).toEqual([true, false, false]);
});

test("a part holds at most 60,000 tokens of change in any window, and a document is split only by the window", () => {
  const [change, document] = ["hunk", "document"].map((kind) => layoutOf(150_000, 1_000_000, kind));
  const sizes = change.pack(change.chunks).map(tokensOf);
  expect(sizes).toHaveLength(3);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(60_000);
  expect(document.pack(document.chunks)).toHaveLength(1);
});
