import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { subjectOfDocuments } from "../../packages/core/src/modes/documents/subject.js";
import { contentOf } from "../../packages/core/src/subject/change/content.js";
import { inputOf } from "../../packages/core/src/subject/read-file.js";
import { documentOf } from "../../packages/core/src/subject/readable/document.js";
import { decodePlain, encodingRemarks } from "../../packages/core/src/system/decode.js";
import { DESIGN } from "../support/project.js";
import { branchFrom, numbered, repository } from "../walkthrough/repository.js";
import { randomBytes, saved } from "./samples.js";

const SIMPLIFIED = "用户可以通过邮件重置密码，会话在一小时后过期。";

describe.for([
  ["cp1252", "Windows-1252", "Configurações"],
  ["cp1252", "Windows-1252", "The user’s “session” – it ends at 5 €"],
  ["cp1250", "Windows-1250", "Użytkownik może zresetować hasło przez pocztę"],
  ["cp1251", "Windows-1251", "Пароли хранятся в открытом виде"],
  ["gb18030", "GB18030", SIMPLIFIED],
  ["big5", "Big5", "使用者可以透過郵件重設密碼，工作階段在一小時後過期。"],
  ["shiftjis", "CP932", "パスワードは平文で保存されています。"],
  ["eucjp", "EUC-JP", "パスワードは平文で保存されています。"],
  ["cp949", "CP949", "비밀번호는 평문으로 저장됩니다."],
  ["utf16le", "UTF-16-LE", SIMPLIFIED],
  ["utf16be", "UTF-16-BE", SIMPLIFIED],
  ["utf32le", "UTF-32-LE", SIMPLIFIED],
])("%s, named %s: %s", ([encoding, name, words]) => {
  test("in a document", async () => {
    const text = `# 1\n\n${words}\n`;
    expect(await documentOf(saved(text.replaceAll("\n", "\r\n"), encoding), "a.md")).toEqual({ text, encoding: name });
  });

  test("in the comments of a source file", () => {
    const text = `${numbered(3)}// ${words}\nend();\n`.repeat(20);
    expect(contentOf(saved(text, encoding)).text).toBe(text);
  });

  test("is not what a gate reads", () => expect(decodePlain(saved(`# ${words}\n`, encoding))).toBeNull());
});

test.for(["utf8", "utf16le", "utf16be"])("a gate reads %s with a byte-order mark as a review does", (encoding) => {
  const bytes = saved(`\ufeff${DESIGN}${SIMPLIFIED}😀\r\n`, encoding);
  expect(contentOf(bytes)).toMatchObject(decodePlain(bytes));
});

test("the gates' file holds no detector and no converter", () => {
  const gates = readFileSync(new URL("../../dist/xp-gate.cjs", import.meta.url), "utf8");
  expect(gates).not.toMatch(/gb18030|turndown|converter-worker/i);
});

test("each file of a piped diff is read in its own encoding", async () => {
  const files = Object.entries({ cp1252: "Configurações", big5: "使用者可以透過郵件重設密碼", utf8: SIMPLIFIED }).map(
    ([name, words]) => [`diff --git a/${name} b/${name}\n@@ -0,0 +1 @@\n+# ${words}\n`, name],
  );
  expect(await inputOf(Buffer.concat(files.map(([text, encoding]) => saved(text, encoding))), "The input")).toEqual({
    text: files.map(([text]) => text).join(""),
    warnings: ["Windows-1252", "Big5", "--uncommitted"].map((words) => expect.stringContaining(words)),
  });
});

test("a rarer encoding is told by a whole document", () => {
  const text = "Οι κωδικοί πρόσβασης αποθηκεύονται σε απλό κείμενο και οι συνεδρίες λήγουν μετά από μία ώρα.\n".repeat(
    3,
  );
  expect(contentOf(saved(text, "cp1253"))).toMatchObject({ text, encoding: "Windows-1253" });
});

test("UTF-8 with one stray byte stays readable, and the loss is named", () => {
  const decoded = contentOf(Buffer.concat([Buffer.from(`${SIMPLIFIED}\n`.repeat(5)), saved("café\n", "cp1252")]));
  expect(decoded.text).toBe(`${`${SIMPLIFIED}\n`.repeat(5)}caf\ufffd\n`);
  expect(encodingRemarks(decoded)).toEqual([expect.stringContaining("for bytes that do not fit")]);
});

test("random bytes are not text", () => {
  for (let seed = 0; seed < 100; seed++) {
    const bytes = randomBytes(300 + seed * 7, `${seed}`);
    expect(contentOf(bytes), `seed ${seed}`).toBeNull();
  }
});

// Stored approvals are found by these.
test("the digests of clean UTF-8 stay what they were", async () => {
  const text = `${DESIGN}${SIMPLIFIED}\n`;
  const project = repository();
  branchFrom(project, { "a.js": numbered(9) });
  project.commit({ "a.js": numbered(10), "b.md": text });
  const { digest } = subjectOfDocuments("design", [{ path: "design.md", text }], [], { decisions: [], warnings: [] });
  expect([digest, ...(await project.change()).files.map((file) => file.digest)]).toMatchInlineSnapshot(`
    [
      "78aac6b5a44cad14941d3190f39c25e3",
      "8fb1abf0a511409e7575b070f1234f8685f50c3f96f59e8be60b08878729c553",
      "917d09edd27a8f8d030b09435db127a6d5b8d66c4fc8e034e040f2dd0f56f521",
    ]
  `);
});
