import { DelphiError } from "@xp-gate/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { AGENT_SEATS, LOCAL, openCodeWith, PLAIN, projectWith, REMOTE } from "./configs.js";
import { KEY, panelOf } from "./seat.js";

const RUNS = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 400) };
const RICH = {
  active_profile: "default",
  providers: {
    far: { base_url: REMOTE, api_key: "${MY_KEY}", headers: { a: "b" }, body: { c: [1] }, concurrency: 1 },
    p: { base_url: LOCAL, prices: { input: 1, output: 2 }, timeout_seconds: 5 },
  },
  profiles: {
    default: {
      experts: { ...PLAIN.experts, technical: { provider: "far", model: "b" }, feasibility: AGENT_SEATS.feasibility },
    },
  },
  consensus: { threshold_percent: 90, max_review_rounds: 5 },
  ignore: ["dist/**"],
  gates: { push: { branches: ["main"] }, edit: true },
};
const TEXT = JSON.stringify(RICH, null, 2);

/** Whatever the file holds, the result is three different seats or a message for the user. */
function reader(name = ".delphi-config.json") {
  const project = projectWith(RICH, { "opencode.json": openCodeWith({ baseURL: LOCAL }) });
  const seen = new Set();
  async function read(content) {
    project.write(name, content);
    const outcome = await (async () => panelOf(project, {}, { env: { MY_KEY: KEY } }))().catch((error) => error);
    if (outcome instanceof Error && !(outcome instanceof DelphiError)) throw outcome;
    if (outcome.seats) expect(new Set(outcome.seats.map(({ model }) => model.trim().toLowerCase())).size).toBe(3);
    const words = outcome.message ?? outcome.warnings.join("\n");
    expect(words).not.toMatch(/[^\n\P{Cc}]/u);
    expect(words.length).toBeLessThan(5000);
    expect(words + JSON.stringify(outcome)).not.toContain(KEY);
    seen.add(outcome.code ?? "seated");
  }
  return { read, seen };
}

const WORDS = [
  "",
  " ",
  "a",
  "A",
  "local",
  "embedded",
  "__proto__",
  "constructor",
  "toString",
  "experts",
  "model",
  "role",
];
const ODD = [
  "${",
  "${MY_KEY}",
  "{env:toString}",
  "{file:}",
  "{file:\0}",
  "http://",
  "http://%:%@[::1]",
  "\u001b[2J",
  "\ud800",
];
const word = fc.oneof(fc.constantFrom(...WORDS, ...ODD), fc.string({ unit: "binary" }));
const anything = fc.oneof(
  word,
  fc.jsonValue({ maxDepth: 2 }),
  fc.dictionary(word, word, { maxKeys: 3 }),
  fc.array(word),
);

function slotsOf(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}

test.each([
  [".delphi-config.json", RICH],
  ["opencode.json", openCodeWith({ baseURL: REMOTE, apiKey: "{env:MY_KEY}", headers: { a: "b" } })],
])("any value under any key of %s is read or refused", async (name, clean) => {
  const { read, seen } = reader(name);
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.option(word, { freq: 2 }), anything);
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
    const config = JSON.parse(JSON.stringify(clean));
    for (const [at, newKey, value] of edits) {
      const slots = slotsOf(config);
      const [holder, key] = slots[at % slots.length];
      const target = newKey === null || Array.isArray(holder) ? key : newKey;
      Object.defineProperty(holder, target, { value: structuredClone(value), enumerable: true, configurable: true });
    }
    return read(config);
  });
  await fc.assert(property, RUNS);
  expect([...seen].sort()).toEqual(["DelphiConfigError", "DelphiSetupError", "seated"]);
});

test("damaged text and random bytes are read or refused", async () => {
  const { read, seen } = reader();
  const splice = fc.tuple(
    fc.nat(TEXT.length),
    fc.nat(20),
    fc.oneof(word, fc.constantFrom(...'{}[]",:\\/*\n', "/*", "//")),
  );
  const damaged = splice.map(([at, cut, put]) => TEXT.slice(0, at) + put + TEXT.slice(at + cut));
  await fc.assert(fc.asyncProperty(fc.oneof(damaged, damaged, fc.uint8Array()), read), RUNS);
  expect(seen).toContain("seated");
  expect(seen).toContain("DelphiConfigError");
});

const long = (unit, size = 60_000) => unit.repeat(Math.floor(size / unit.length));
const put = (old, text) => TEXT.replace(old, () => text);

test.each([
  ["open brackets", long("[")],
  ["open objects", long('{"a":')],
  ["deep nesting that closes", put("[\n          1\n        ]", "[".repeat(2000) + "]".repeat(2000))],
  ["quotes", long('"')],
  ["an open text of escapes", `"${long('\\"')}`],
  ["open comments", long("/* ")],
  ["stray commas", `{${long(",")}}`],
  ["one key again and again", `{${long('"a":1,')}}`],
  ["unknown keys", `{${Array.from({ length: 6000 }, (_, at) => `"k${at}":1`)}}`],
  ["wrong items", put('"dist/**"', long("1,"))],
  ["wrong seats", `{"experts":[${long("1,")}]}`],
  ["providers", put('"far": {', `${Array.from({ length: 5500 }, (_, at) => `"k${at}":{}`)},"far": {`)],
  ["open references", put("${MY_KEY}", long("${{env:"))],
  ["references", put("${MY_KEY}", long("${MY_KEY}"))],
  ["slashes in a URL", put(REMOTE, REMOTE + long("/"))],
  ["versions in a URL", put(REMOTE, `${REMOTE}${long("/v1")}/x`)],
  ["spaces in a model", put('"model": "b"', `"model": "<${long(" <")}b"`)],
  ["wrong items, past the limit", put('"dist/**"', long("1,", 1_000_000))],
  ["spaces, past any file's limit", long(" ", 2_000_000)],
])("a config full of %s is read or refused", async (_, text) => {
  const { read, seen } = reader();
  await read(text);
  expect(seen.size).toBe(1);
});
