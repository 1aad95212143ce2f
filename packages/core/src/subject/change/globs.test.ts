import { expect, test } from "vitest";
import { globMatcher, ignoreMatcher } from "./globs.js";

test.each([
  [["docs/generated/**"], ["docs/generated/a/b.md"], ["docs/a.md", "src/docs/generated/a.md"]],
  [["*.snap"], ["a.snap", "src/.a.snap", "../a.snap"], ["a.snapshot", "A.SNAP"]],
  [["lib"], ["lib", "lib/a.js", "src/lib/a.js"], ["library/a.js"]],
  [["lib/"], ["lib/a.js"], ["lib"]],
  [
    ["/a.csv", "./data"],
    ["a.csv", "data/a"],
    ["src/a.csv", "src/data/a"],
  ],
  [["客户\\**", ".\\名单"], ["客户/a.csv", "名单/a"], ["客户.md"]],
  [
    ["*.{csv,t{s,ab}v}", "{a,b}/"],
    ["x.csv", "d/x.tsv", "b/x"],
    ["x.ts", "c/x"],
  ],
  [
    ["app/(shop)/[id]/**", "v[12].txt", "#old"],
    ["app/(shop)/[id]/a.ts", "v1.txt", "#old/a"],
    ["app/shop/i/a", "v3.txt"],
  ],
  [["docs/", "!docs/keep*", "keep-not.md"], ["docs/a.md", "docs/keep-not.md"], ["docs/keep.md"]],
  [[], [], ["a", ""]],
])("the patterns %j", (patterns, ignored, others) => {
  expect([...ignored, ...others].filter(ignoreMatcher(patterns))).toEqual(ignored);
});

test.each([
  ["*.ts", ["a.ts", "src/.b.ts"], ["a.tsx"]],
  ["src/*.{js,ts}", ["src/a.js"], ["src/a/b.js", "lib/src/a.js"]],
  ["app/(shop)/**", ["app/(shop)/a.ts"], ["app/shop/a.ts"]],
])("the glob %s", (glob, fitting, others) => {
  expect([...fitting, ...others].filter(globMatcher(glob))).toEqual(fitting);
});
