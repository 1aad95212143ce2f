import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { constants, deflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { documentOf } from "../../packages/core/src/subject/readable/document.js";
import { raisesThen } from "../review/scripts.js";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { blocker } from "../support/provider.js";
import { githubToken } from "../support/secrets.js";
import { confluenceExport, fixture, saved, wordPage } from "./samples.js";

const PAGE = fixture("design.html.txt").toString();
const CHINESE = "密码以明文保存，会话在一小时后过期。";
const MARKDOWN = `# 登录设计

## Requirements

Passwords are stored in plain text.

${CHINESE}

1.  Allow 10^(6) logins
2.  ~~Never lock out~~

| 字段 | Rule |
| user_id | a \\|\\| b |`;
const FILES = {
  "a.docx": fixture("design.docx"),
  "a.pdf": fixture("design.pdf"),
  "a.doc": confluenceExport(PAGE),
  "a.html": PAGE,
};
const read = (content, name = "a") => documentOf(Buffer.from(content), name);

test.for([
  ["a Word file", FILES["a.docx"]],
  ["Confluence's export", FILES["a.doc"]],
  ["an export in GB2312", confluenceExport(PAGE, "gb2312")],
  ["an export with a byte-order mark and Unix line ends", `\ufeff${FILES["a.doc"].replaceAll("\r", "")}`],
  ["an export in UTF-16", saved(`\ufeff${FILES["a.doc"]}`, "utf16le")],
  ["a page", PAGE],
  ["a page in GBK", saved(PAGE.replace("utf-8", "gbk"), "gbk")],
])("%s is known by its content, and read as Markdown", async ([, content]) => {
  expect((await read(content)).text).toBe(MARKDOWN);
});

test("an export in Windows-1252 keeps its signs", async () => {
  expect((await read(confluenceExport("<p>“5 €” – café</p>", "windows-1252"))).text).toBe("“5 €” – café");
});

test("a PDF is read as its lines", async () => {
  expect((await read(FILES["a.pdf"])).text).toBe(
    `登录设计\nRequirements\nPasswords are stored in plain text.\n${CHINESE}\n1. Allow 10^(6) logins\n2. Never lock out\n字段 Rule\nuser_id a || b`,
  );
});

test("a scanned page among others is named to the seats and to the user", async () => {
  const { text, converted } = await read(fixture("half-scan.pdf"));
  expect(text).toBe("Login design\n\n[page 2 holds no text, and was not read]");
  expect(converted.remarks).toContain("These pages hold no text, and were not read: 2.");
});

test.for([
  `# Mail\n\nMIME-Version: 1.0\n\n%PDF-1.4 opens a PDF.`,
  `From 1a2b Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Fix\nMIME-Version: 1.0\n\n-a =3D b\n`,
])("%j is plain text", async (text) => expect(await read(text)).toEqual({ text }));

test.for([
  ["a scan", fixture("scan.pdf"), /holds no text.*OCR/],
  ["a PDF with a password", fixture("locked.pdf"), /has a password\. Save a copy/],
  ["a PDF whose Chinese would be lost", fixture("system-font.pdf"), /font that it does not embed.*Print it/],
  ["half of a PDF", fixture("design.pdf").subarray(0, 5000), /cannot be read as a PDF.*Export it again/],
  ["a Word file of one image", fixture("picture.docx"), /holds no text.*export the text itself/],
  ["half of a Word file", fixture("design.docx").subarray(0, 3000), /cannot be read as a Word file.*Export it again/],
  ["an export of an empty page", confluenceExport(wordPage("<p>&nbsp;</p>")), /holds no text/],
  ["an export that is cut off", FILES["a.doc"].slice(0, -200), /is cut off/],
  ["an export with CR alone for line ends", FILES["a.doc"].replaceAll("\n", ""), /holds no text.*export it again/],
  ["a page that a script fills", '<html><div id="root"></div><script>start()</script>', /holds no text/],
  ["Word 97", Buffer.from("d0cf11e0a1b11ae1", "hex"), /older format.*\.docx/],
  ["RTF", "{\\rtf1\\ansi \\'b5\\'c7}", /Rich Text Format.*\.docx/],
])("%s is refused with the cause and the fix", async ([, content, message]) => {
  await expect(read(content)).rejects.toMatchObject({
    code: "DelphiInputError",
    message: expect.stringMatching(message),
  });
});

/** A raw deflate stream of this many megabytes of spaces. */
function deflatedSpaces(megabytes) {
  const block = deflateRawSync(Buffer.alloc(1 << 20, " "), { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([...Array(megabytes).fill(block), deflateRawSync("")]);
}

/** A zip whose one entry claims to unpack to 100 bytes. */
function zipOf(name, data) {
  const fields = (...pairs) =>
    Buffer.concat(pairs.map(([size, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));
  const shared = fields([2, 20], [2, 0], [2, 8], [4, 0], [4, 0], [4, data.length], [4, 100], [2, name.length], [2, 0]);
  const local = Buffer.concat([Buffer.from("PK\x03\x04"), shared, Buffer.from(name), data]);
  const central = Buffer.concat([Buffer.from("PK\x01\x02\x14\0"), shared, Buffer.alloc(14), Buffer.from(name)]);
  const end = fields([4, 0], [2, 1], [2, 1], [4, central.length], [4, local.length], [2, 0]);
  return Buffer.concat([local, central, Buffer.from("PK\x05\x06"), end]);
}

test("a small file that unpacks to gigabytes is refused", { timeout: 120_000 }, async () => {
  await expect(read(zipOf("word/document.xml", deflatedSpaces(2000)))).rejects.toThrow(/takes over .* Split it/);
});

test.for(Object.keys(FILES))("%s is read as a subject, as context, by a link and from stdin", async (name) => {
  const { project } = await projectWithPanel();
  project.commit({ [name]: FILES[name] });
  project.write("linking.md", `${DESIGN}\nSee [this](${name}).\n`);
  for (const args of [[name], ["design.md", "--context", name], ["linking.md"], ["-"]]) {
    const input = args[0] === "-" ? Buffer.from(FILES[name]) : undefined;
    // The result is parsed from stdout, so a library that printed there would fail this.
    const { parts, warnings } = await project.review([...args, "--dry-run"], { input });
    expect(parts[0], `${args}`).toContain(CHINESE);
    expect(parts[0], `${args}`).not.toContain("<h2>");
    expect(warnings, `${args}`).toContainEqual(expect.stringMatching(/: Shown as the .* text/));
  }
});

test("a linked Word file that the config ignores is not sent", async () => {
  const { project } = await projectWithPanel();
  project.write(".delphi-config.json", { ...project.json(".delphi-config.json"), ignore: ["private/"] });
  project.commit({ "private/a.docx": FILES["a.docx"] });
  project.write("linking.md", `${DESIGN}\nSee [this](private/a.docx).\n`);
  const { parts, warnings } = await project.review(["linking.md", "--dry-run"]);
  expect(parts[0]).not.toContain(CHINESE);
  expect(warnings).toContainEqual(expect.stringContaining("did not get these links and images: private/a.docx"));
});

test("a token that the export's line breaks cut in two is masked", async () => {
  const { project } = await projectWithPanel();
  project.write("a.doc", confluenceExport(PAGE.replace("plain text", githubToken("export"))));
  expect((await project.review(["a.doc", "--dry-run"])).parts[0]).toContain("stored in [masked GitHub token]");
});

test.for(["a.docx", "a.doc"])("an approval of %s opens the build gate until the file changes", async (name) => {
  const { project } = await projectWithPanel();
  project.write(name, FILES[name]);
  expect(await project.review([name])).toMatchObject({ verdict: "APPROVED" });
  expect((await project.run(["verify", "build"])).code).toBe(0);
  project.write(name, name === "a.doc" ? confluenceExport(`${PAGE}More`) : fixture("picture.docx"));
  expect((await project.run(["verify", "build"])).code).toBe(1);
});

test.for([
  ["a.html", CHINESE, 3, "a.html:3"],
  ["a.html", "Passwords are stored in plain text", null, "a.html"],
  ["a.docx", CHINESE, null, "a.docx"],
])("in %s, a finding on %j has the line %j", async ([name, quote, line, place]) => {
  const { project, provider } = await projectWithPanel(raisesThen(() => "agree", blocker("Plain", quote)));
  project.write(name, FILES[name]);
  const { id, findings, report } = await project.review([name]);
  expect(findings).toMatchObject([{ file: name, line, anchored: true, converted: true, status: "upheld" }]);
  expect(provider.calls.map(({ prompt }) => prompt).join()).not.toMatch(/not found/);
  const { stdout } = await project.run(["review", name]);
  expect(stdout).toContain(place);
  await project.run(["report", id, "--html", "page.html"]);
  const reports = [stdout, project.read(report), project.read("page.html")].join("\n");
  expect([...new Set(reports.match(/a\.\w+:\d+|引文已|原文已不在/g))]).toEqual(line ? [place] : []);
});

test("a private file is refused as a document, as context and behind a link", async () => {
  const { project, provider } = await projectWithPanel();
  mkdirSync(join(project.root, "config"));
  project.write("config/master.key", DESIGN);
  symlinkSync("config/master.key", join(project.root, "notes.md"));
  for (const args of [["config/master.key"], ["design.md", "--context", "config/master.key"], ["notes.md"]]) {
    const { code, error } = await project.review(args);
    expect([code, error.message]).toEqual([2, expect.stringContaining(`${args.at(-1)} is a file for keys or state`)]);
  }
  expect(provider.calls).toEqual([]);
});
