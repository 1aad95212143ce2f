import { loadConfig } from "@xp-gate/core";
import { expect, test } from "vitest";
import { projectWith } from "./configs.js";
import { panelOf } from "./seat.js";

const CLEAN = `{
  "active_profile": "Café",
  "profiles": {
    "Café": {
      "providers": { "百炼": { "base_url": "https://api.example.test/v1", "api_key": "\${MY_KEY}" } },
      "experts": [
        { "role": "architecture", "provider": "百炼", "model": "a", "max_tokens": 32000 },
        { "role": "technical", "provider": "百炼", "model": "b" },
        { "role": "feasibility", "provider": "百炼", "model": "c" }
      ]
    }
  },
  "ignore": ["dist/**"],
  "gates": { "edit": true },
  "consensus": { "max_review_rounds": 3 }
}
`;

const bytes = (text) => Buffer.from(text, "latin1");
const utf16 = (text) => Buffer.from(text, "utf16le");
const keys = (change) => CLEAN.replace(/"[a-z_]+"(?=:)/g, change);

test.each([
  ["no change", CLEAN],
  ["a byte-order mark", `\ufeff${CLEAN}`],
  ["UTF-16, as PowerShell writes it", utf16(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`)],
  ["big-endian UTF-16", utf16(`\ufeff${CLEAN}`).swap16()],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["old Mac line ends after a comment", `// mine\n${CLEAN}`.replaceAll("\n", "\r")],
  ["one line", CLEAN.replace(/\s/g, "")],
  ["tabs, and blank lines", `\n\n${CLEAN.replaceAll("  ", "\t")} \n\n`],
  ["the no-break spaces of a web page", CLEAN.replaceAll(" ", "\u00a0")],
  ["ideographic spaces", CLEAN.replaceAll("  ", "\u3000")],
  ["comments of both kinds", CLEAN.replaceAll(",\n", ', // 注释 "x\n').replace("{", "{ /* it's\n mine */")],
  ["trailing commas", CLEAN.replace(/ \}/g, (end, at) => (/\S/.test(CLEAN[at - 1]) ? `,${end}` : end))],
  ["keys in capitals", keys((key) => key.toUpperCase())],
  ["keys in camel case", keys((key) => key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()))],
  ["keys with hyphens and stray spaces", keys((key) => `" ${key.slice(1, -1).replaceAll("_", "-")} "`)],
  ["spaces around every value", CLEAN.replace(/(?<=: |\[)"([^"]*)"/g, '" $1\u3000"')],
  ["a role and a profile in another case", CLEAN.replace("technical", "Technical").replace("Café", "CAFÉ")],
  ["an accent as a character of its own", CLEAN.replace("é", "e\u0301")],
  ["numbers with a point and an exponent", CLEAN.replace("32000", "3.2e4").replace(": 3 ", ": 3.0 ")],
  ["a URL in capitals with a last slash", CLEAN.replace("https://api.example.test/v1", "HTTPS://API.Example.test/v1/")],
])("a config saved with %s reads the same", async (_, content) => {
  const project = projectWith(content);
  expect(loadConfig({ ...project, cwd: project.root })).toMatchObject({
    maxRounds: 3,
    ignore: ["dist/**"],
    file: { settings: { gates: { edit: true } } },
  });
  const endpoint = "https://api.example.test/v1";
  expect(await panelOf(project, {}, { env: { MY_KEY: "key" } })).toMatchObject({
    seats: [
      { role: "architecture", model: "a", endpoint, maxTokens: 32_000 },
      { role: "technical", model: "b", endpoint },
      { role: "feasibility", model: "c", endpoint },
    ],
    warnings: [],
  });
});

test.each([
  ["GB18030", bytes('{ "ignore": ["\xb1\xb8\xb7\xdd/**"] }')],
  ["Windows-1252", bytes('{ "ignore": ["Gr\xf6\xdfe/**"] }')],
  ["UTF-16 without a mark", utf16('{ "ignore": ["dist/**"] }')],
  ["UTF-16 that is cut short", utf16('\ufeff{ "ignore": ["dist/**"] }').subarray(0, -1)],
])("a config in %s is refused, since its encoding would be a guess", (_, content) => {
  const project = projectWith(content);
  expect(() => loadConfig({ ...project, cwd: project.root })).toThrow(/json is not UTF-8 text.*Save it as UTF-8/);
});
