import { expect, test } from "vitest";
import { editedEntries, packageChanges } from "./lockfiles.js";

const changes = (before, after) => packageChanges(before.split("\n"), after.split("\n"));

// Each text holds one package, whose version stands for §.
test.each([
  [
    "package-lock.json",
    "@a/b",
    '{\n  "name": "app",\n  "packages": {\n    "node_modules/c/node_modules/@a/b": {\n      "dev": true,\n      "version": "§",\n      "resolved": "https://r.example/@a/b/-/b-§.tgz",\n      "dependencies": {\n        "d": "^§"',
  ],
  [
    "pnpm-lock.yaml",
    "@a/b",
    "packages:\n\n  '@a/b@§':\n    engines: {node: '>=§'}\n  c@1.0.0:\n    dependencies:\n      '@a/b': §",
  ],
  ["yarn.lock", "b", 'b@^1.0.0, b@~1.1.0:\n  version "§"\n  resolved "https://r.example/b-§.tgz#abc"'],
  ["bun.lock", "b", '  "packages": {\n    "b": ["b@§", "", {}, "sha512-AAAA"],'],
  [
    "Cargo.lock",
    "b",
    '[[package]]\nname = "a"\nversion = "9.0.0"\n\n[[package]]\nname = "b"\nversion = "§"\ndependencies = [\n "a",\n]',
  ],
  [
    "poetry.lock",
    "b",
    '[[package]]\nname = "b"\nversion = "§"\nfiles = [\n    {file = "b-§.tar.gz", hash = "sha256:00"},\n]',
  ],
  ["Pipfile.lock", "b", '    "b": {\n      "hashes": [\n        "sha256:00"\n      ],\n      "version": "==§"'],
  [
    "composer.lock",
    "a/b",
    '    {\n      "name": "a/b",\n      "version": "§",\n      "authors": [\n        {\n          "name": "Someone"',
  ],
  ["Gemfile.lock", "b", "GEM\n  specs:\n    b (§)\n      c (>= §, < 9.0)"],
  ["gradle.lockfile", "org.a:b", "org.a:b:§=runtimeClasspath"],
  ["mix.lock", "b", '%{\n  "b": {:hex, :b, "§", "00", [:mix], [], "hexpm"},'],
  ["packages.lock.json", "A.B", '      "A.B": {\n        "type": "Direct",\n        "resolved": "§",'],
  ["pubspec.lock", "b", '  b:\n    description:\n      name: b\n    source: hosted\n    version: "§"'],
  ["conda-lock.yml", "b", "package:\n- name: a\n  version: 9.0.0\n- name: b\n  version: §\n  manager: conda"],
  ["Package.resolved", "b", '    {\n      "identity" : "b",\n      "state" : {\n        "version" : "§"'],
  [".terraform.lock.hcl", "r.example/a/b", 'provider "r.example/a/b" {\n  version = "§"\n}'],
])("a new version in %s", (_, name, text) => {
  expect(changes(text.replaceAll("§", "1.2.3"), text.replaceAll("§", "1.10.0"))).toEqual([`${name}: 1.2.3 -> 1.10.0`]);
});

test("packages that come and go", () => {
  const sum = (module) => `${module} h1:AAAA=\n${module}/go.mod h1:BBBB=\n`;
  const [same, old, added] = ["a.example/same v1.0.0", "a.example/old v0.1.0", "a.example/new/v2 v2.0.0-rc.1"].map(sum);
  expect(changes(same + old, added + same)).toEqual([
    "a.example/new/v2: added v2.0.0-rc.1",
    "a.example/old: removed v0.1.0",
  ]);
});

test.each([
  ["https://other.example/b.tgz", "https://other.example"],
  ["https:\\/\\/other.example\\/b.tgz", "https://other.example"],
  ["https://r.example@other.example/b.tgz", "https://other.example"],
  ["https://other.example#@r.example/b.tgz", "https://other.example"],
  ["https://r.example.other.example/b.tgz", "https://r.example.other.example"],
  ["http://r.example/b.tgz", "http://r.example"],
  ["git@other.example:a/b.git", "ssh://other.example"],
])("the host of %s is new", (address, host) => {
  const known = '"resolved": "https://r.example/a.tgz",\n"homepage": "https://other.example"';
  expect(changes(known, `${known}\n"resolved": "${address}"`)).toEqual([`New host: ${host} (resolved)`]);
});

test("a file with no line breaks is not summed up, as all but its first package would be missed", () => {
  expect(changes("", '"a": {"version": "1.0.0"}, '.repeat(99))).toEqual([]);
});

const edits = (text, from, to) => editedEntries(...[from, to].map((value) => text.replace("§", value).split("\n")));

test.each([
  ["package-lock.json", '  "node_modules/b": {\n    "version": "1.0.0",\n    "integrity": "§"\n  }'],
  ["pnpm-lock.yaml", "packages:\n  b@1.0.0:\n    resolution: {integrity: §}"],
  ["yarn.lock", 'b@^1.0.0:\n  version "1.0.0"\n  resolved "https://r.example/§.tgz"'],
  ["bun.lock", `  "packages": {\n    "b": ["b@1.0.0", "${"a".repeat(600)}", {}, "§"],`],
  ["Cargo.lock", '[[package]]\nname = "b"\nversion = "1.0.0"\nchecksum = "§"'],
  ["Pipfile.lock", '  "b": {\n    "hashes": [\n      "§"\n    ],\n    "version": "==1.0.0"'],
  ["go.sum", "b 1.0.0 h1:§\nb 1.0.0/go.mod h1:same"],
])("an entry of %s that changes and keeps its version", (_, text) => {
  expect(edits(text, "OLD", "NEW")).toEqual([
    "b 1.0.0: changed, with the same version:",
    expect.stringMatching(/^ {2}- .*OLD/),
    expect.stringMatching(/^ {2}\+ .*NEW/),
  ]);
});

test("an edit is hidden neither by another copy of the package nor by the project's new version", () => {
  const lock = (version, copy, resolved) => {
    const b = { version: "1.0.0", integrity: "sum" };
    const packages = { "node_modules/b": b, "node_modules/a/node_modules/b": { ...b, ...copy }, link: { resolved } };
    return JSON.stringify({ name: "app", version, packages }, null, 2).split("\n");
  };
  expect(editedEntries(lock("1.0.0", {}, "x"), lock("2.0.0", { integrity: undefined }, "y"))).toEqual(
    expect.arrayContaining(['  - "integrity": "sum"', '  + "resolved": "y"']),
  );
});
