import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import iconv from "iconv-lite";
import { projectWithPanel } from "../support/project.js";
import { lookUp } from "../support/provider.js";
import { branchFrom } from "../walkthrough/repository.js";

export const saved = (text, encoding) => iconv.encode(text, encoding);
export const randomBytes = (length, seed = "") =>
  createHash("shake256", { outputLength: length }).update(seed).digest();
export const PLOT = randomBytes(60_000).toString("base64");

export function notebook(source, outputs = [], indent = 1) {
  const cells = [
    { cell_type: "markdown", metadata: {}, source: ["# Sales by region\n", "Totals are 按月 summed."] },
    { cell_type: "code", execution_count: 1, metadata: {}, outputs, source },
  ];
  const metadata = { kernelspec: { name: "python3" } };
  return `${JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }, null, indent)}\n`;
}

export const plotOf = (data) => ({
  output_type: "display_data",
  data: { "image/png": data, "text/plain": ["<Figure>"] },
});

/** A page as Word saves it. */
export const wordPage = (body) => `<html xmlns:o="urn:schemas-microsoft-com:office:office">
<head>
<meta name=Generator content="Microsoft Word 15">
<style>
p.MsoNormal {margin:0cm; font-family:"Calibri";}
</style>
<!--[if gte mso 9]><xml><o:Words>120</o:Words></xml><![endif]-->
</head>
<body lang=EN-GB>
${body}
</body>
</html>
`;

/**
 * Hands one file in by every way that there is. For each way it gives what the seats got, and the warnings.
 * A seat reads the file, or searches for `pattern`.
 */
export async function everyWay(name, content, pattern) {
  const { project, provider } = await projectWithPanel();
  branchFrom(project, { "design.md": project.read("design.md") });
  project.commit({ [name]: content });
  project.write("linking.md", `${project.read("design.md")}\nSee [this](${name}).\n`);
  const planned = async (args, options = {}) => {
    const { parts, warnings } = await project.review([...args, "--dry-run"], options);
    return { text: parts.join("\n"), warnings: warnings.join("\n") };
  };
  const lookedUp = async (...call) => {
    provider.script = ({ turn, step }) => (turn === 0 && step === "round-1" ? lookUp(call) : undefined);
    const { warnings } = await project.review(["design.md", "--fresh"]);
    return { text: provider.calls.findLast(({ turn }) => turn > 0).results[0], warnings: warnings.join("\n") };
  };
  return {
    document: await planned([name]),
    context: await planned(["design.md", "--context", name]),
    link: await planned(["linking.md"]),
    diff: await planned(["--mode", "code-walkthrough"]),
    read_file: await lookedUp("read_file", { path: name }),
    search: await lookedUp("search", { pattern }),
  };
}

/** A file of `documents/`, whose README says how each was made. */
export const fixture = (name) => readFileSync(new URL(`documents/${name}`, import.meta.url));

/** A page as Confluence's "Export to Word" wraps it. */
export function confluenceExport(html, charset = "UTF-8") {
  const escaped = [...saved(html, charset)].map((byte) =>
    byte > 31 && byte < 127 && byte !== 61
      ? String.fromCharCode(byte)
      : `=${byte.toString(16).toUpperCase().padStart(2, "0")}`,
  );
  const body = escaped.map((unit, at) => (at % 25 === 24 ? `${unit}=\n` : unit)).join("");
  return `Date: Mon, 4 Jan 2027 10:00:00 +0000 (UTC)
Message-ID: <1.2@wiki>
Subject: Exported From Confluence
MIME-Version: 1.0
Content-Type: multipart/related;
\tboundary="----=_Part_1"

------=_Part_1
Content-Type: text/html; charset=${charset}
Content-Transfer-Encoding: quoted-printable
Content-Location: file:///C:/exported.html

${body}
------=_Part_1
Content-Type: application/octet-stream
Content-Transfer-Encoding: base64
Content-Location: file:///C:/a1b2

${PLOT.slice(0, 76)}
------=_Part_1--
`.replaceAll("\n", "\r\n");
}
