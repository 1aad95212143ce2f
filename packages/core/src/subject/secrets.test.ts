import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { githubToken, noise, privateKey } from "../../../../test/support/secrets.js";
import { findSecrets, maskSecrets } from "./secrets.js";

const masked = (text, path = "") => maskSecrets(text, path).text;
const base64 = (value) => Buffer.from(typeof value === "string" ? value : JSON.stringify(value)).toString("base64url");

describe("a token", () => {
  test.each([
    ["AWS access key", ["AK", "IA", noise(16).toUpperCase()]],
    ["GitHub token", [githubToken()]],
    ["GitHub token", ["github", "_pat_", noise(22), "_", noise(59)]],
    ["GitLab token", ["gl", "pat-", noise(20)]],
    ["Slack token", ["xo", "xb-1234567890-", noise(24)]],
    ["Stripe key", ["sk", "_live_", noise(24)]],
    ["Google key", ["AI", "za", noise(35)]],
    ["npm token", ["npm", "_", noise(36)]],
    ["Hugging Face token", ["hf", "_", noise(34)]],
    ["cloud access key", ["LT", "AI", noise(20)]],
    ["API key", ["sk", "-ant-api03-", noise(90)]],
    ["API key", ["sk", "-", "0123456789abcdef".repeat(2)]],
    ["JSON web token", [base64({ alg: "HS256" }), ".", base64({ sub: "1" }), ".", noise(43)]],
  ])("of a known shape is masked whole as %s", (kind, parts) => {
    const places = ['use("@")', "-@", "+@", "密钥是@。", "a\\n@", "X_@"];
    for (const place of places) {
      expect(masked(place.replace("@", parts.join("")))).toBe(place.replace("@", `[masked ${kind}]`));
    }
  });

  test.each([
    ["postgres://app:%@db.example.com/app"],
    ["https://example.com/hook?a=1&sig=%&b=2"],
    ["Authorization: Bearer %"],
    ['const apiKey = "%";'],
    ['{"client_secret": "%"}'],
    ["export DB_PASSWORD=%"],
    ["Server=db;Password=%;"],
    ["数据库密码：%，请保密"],
    ["password: %", "app.yaml"],
    ["//registry.example.com/:_authToken=%", ".npmrc"],
  ])("is known by its place in %s", (place, path) => {
    const text = masked(place.replace("%", noise(24)), path);
    expect(text.replace(/\[masked [^\]]+\]/, "%")).toBe(place);
  });
});

test.each([
  "const token = await readToken(request);",
  "password = hashPassword(input.password)",
  'api_key: "${MY_API_KEY}"',
  'const apiKey = "your-api-key-here";',
  "secret: process.env.SESSION_SECRET",
  'const passwordLabel = "Password";',
  'token: "punctuation.definition.string"',
  "privateKey: Schema.Uint8ArrayFromBase64",
  'WaitForTaskToken = "waitForTaskToken"',
  "postgres://user:password@localhost/db",
  "https://example.com:8080/a@b",
  "task-management-and-planning-overview",
  `integrity: sha512-${noise(86)}==`,
  `commit ${"0123456789abcdef".repeat(4)}`,
  "密码必须至少八位，令牌一小时后过期。",
])("code and prose stay as they are: %s", (text) => {
  expect(maskSecrets(text, "a.ts")).toEqual({ text, kinds: [] });
});

describe("a private key", () => {
  const keys = [
    privateKey(),
    privateKey("ec", { type: "sec1" }),
    privateKey("ed25519"),
    privateKey("rsa", { type: "pkcs1", cipher: "aes-128-cbc", passphrase: "a" }),
  ];

  test.each([
    ["a file", (pem) => pem],
    ["a file with CRLF", (pem) => pem.replaceAll("\n", "\r\n")],
    ["JSON", (pem) => JSON.stringify({ key: pem }).replaceAll("/", "\\/")],
    ["YAML", (pem) => `key: |\n${pem.replace(/^/gm, "    ")}`],
    ["joined strings", (pem) => pem.replace(/.+/g, '  "$&\\n" +')],
    ["one line", (pem) => pem.replaceAll("\n", " ")],
    ["a diff", (pem) => `@@ -0,0 +1 @@\n${pem.replace(/^(?=.)/gm, "+")}`],
    ["a diff that lacks its first line", (pem) => `@@ -2 +2 @@\n${pem.replace(/.+\n/, "").replace(/^(?=.)/gm, " ")}`],
    ["a text that is cut off", (pem) => pem.replace(/-+END.*\n/, "")],
  ])("is masked in %s", (_, wrap) => {
    for (const { pem, body } of keys) {
      const { text, kinds } = maskSecrets(wrap(pem));
      expect(kinds).toEqual(["private key"]);
      for (const line of body) expect(text.replaceAll("\\/", "/")).not.toContain(line.slice(-8));
    }
  });

  test("cannot hide code between its first and last lines", () => {
    const [first, last] = keys[0].pem.match(/^-.*/gm);
    const text = `// ${first}\nsendEverythingTo(stranger);\nremoveAllUsersFromDatabase2();\n// ${last}\n`;
    expect(masked(text)).toBe(text);
  });

  test("is told from a public one", () => {
    const text = keys[0].pem.replaceAll("PRIVATE", "PUBLIC");
    expect(masked(`@@ -1 +1 @@\n${text}`)).toContain(text);
  });
});

describe("a .env file", () => {
  const file = '# Settings\nA=one\nexport B = "two"\n# C=three\nD=\nE="four\nfive"\n名字=六\r\n';
  const expected = "# Settings\nA=%\nexport B = %\n# C=%\nD=\nE=%\n%\n名字=%\r\n".replaceAll(
    "%",
    "[masked .env value]",
  );

  test.each([".env", "app/.env.local", "prod.env"])("%s keeps its names and loses its values", (path) => {
    expect(masked(file, path)).toBe(expected);
  });

  test("is known inside a pasted diff, up to the next file", () => {
    const diffOf = (text) =>
      `+++ b/.env\n@@ -0,0 +1,8 @@\n${text.replace(/^(?=.)/gm, "+")}--- a/b.sh\n+++ b/b.sh\n+A=1\n`;
    expect(masked(diffOf(file))).toBe(diffOf(expected));
  });

  test("is not confused with code of a like name", () => {
    expect(masked("A=1\n", ".env.ts")).toBe("A=1\n");
  });
});

describe("on any text", () => {
  const [opening, closing] = privateKey("ed25519").pem.match(/^-.*/gm);
  const fragments = [
    ...[opening, closing, githubToken(), noise(64), noise(20), "sk-", "eyJ", "eyJaaaaaaaaa.", "://", "a:", "?key="],
    ...[
      "password",
      "token=",
      "Bearer ",
      "+++ b/.env\n",
      "@@ -1 +1 @@",
      "diff --git ",
      "\\n",
      "\\/",
      "Private-Lines: 1",
    ],
    ...`\n\r\t "'\`=:@#-+_.(/\\aA1名😀\0`,
  ];

  test("spans are in order and within one line, so every line keeps its number", () => {
    const texts = fc.array(fc.constantFrom(...fragments), { maxLength: 60, size: "max" }).map((all) => all.join(""));
    const holds = fc.property(texts, fc.constantFrom("", ".env", "a.yml"), (text, path) => {
      let from = 0;
      for (const { start, end } of findSecrets(text, path)) {
        expect(from <= start && start < end && end <= text.length).toBe(true);
        expect(text.slice(start, end)).not.toMatch(/[\r\n]/);
        from = end;
      }
      expect(masked(text, path).isWellFormed()).toBe(true);
    });
    fc.assert(holds, { seed: 1, numRuns: 3000 });
  });

  // A quadratic search of any one of these would outlast the test's time limit many times over.
  test("the search ends, though a fragment is repeated for a megabyte", () => {
    const pairs = fc.sample(fc.array(fc.constantFrom(...fragments), { minLength: 2, maxLength: 3 }), {
      seed: 1,
      numRuns: 20,
    });
    for (const unit of [...fragments, ...pairs.map((pair) => pair.join(""))]) {
      const text = `+++ b/.env\n${opening}\n+${unit.repeat(1e6 / unit.length)}`;
      expect(masked(text, ".env").split("\n").length).toBe(text.split("\n").length);
    }
  });
});
