// Prints the figures on masking: `node bench/secrets.mjs [--list] FOLDER…`, where the folders hold real source.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { percent, table, whole } from "./table.mjs";

const { outputFiles } = await build({
  stdin: {
    contents:
      'export * from "../packages/core/src/subject/secrets.ts"; export * from "../test/support/secret-forms.ts";',
    resolveDir: fileURLToPath(new URL(".", import.meta.url)),
  },
  bundle: true,
  platform: "node",
  format: "esm",
  write: false,
});
const { findSecrets, maskSecrets, SECRET_FORMS } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
);

const VALUES_PER_FORM = 100;
const VALUES = {
  "32 letters and digits": (bytes) => bytes.toString("base64").replace(/\W/g, "").slice(0, 32),
  "16 letters and digits": (bytes) => bytes.toString("base64").replace(/\W/g, "").slice(0, 16),
  "32 hexadecimal digits": (bytes) => bytes.toString("hex", 0, 16),
  "43 characters of URL-safe base64": (bytes) => bytes.toString("base64url", 0, 32),
  "A UUID": (bytes) => bytes.toString("hex", 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
};

/** A value counts as masked when no six characters of it in a row are left. */
function isMasked([form, path], value) {
  const { text } = maskSecrets(form.replace("§", value), path);
  return !Array.from({ length: value.length - 5 }, (_, at) => value.slice(at, at + 6)).some((run) =>
    text.includes(run),
  );
}

function formsRow([name, spell]) {
  const trials = SECRET_FORMS.flatMap((form) =>
    Array.from({ length: VALUES_PER_FORM }, (_, seed) =>
      isMasked(form, spell(createHash("sha512").update(`${form} ${seed}`).digest())),
    ),
  );
  return [name, percent(trials.filter(Boolean).length / trials.length)];
}

const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|php|rb|p[lm]|[ch]|[ch]pp|sh|sql|vue|ya?ml|toml|xml|properties|md)$/;

function sourceRow(folder, list) {
  const seen = new Set();
  let [lines, spans, characters, ms] = [0, 0, 0, 0];
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !SOURCE.test(entry.name)) continue;
    const path = join(entry.parentPath, entry.name);
    const text = readFileSync(path, "utf8");
    const hash = createHash("sha256").update(text).digest("hex");
    if (seen.has(hash)) continue;
    seen.add(hash);
    const began = performance.now();
    const found = findSecrets(text, path);
    ms += performance.now() - began;
    lines += text.split("\n").length;
    characters += text.length;
    spans += found.length;
    for (const { start, end, kind } of list ? found : []) {
      const marked = `${text.slice(Math.max(0, start - 50), start)}«${text.slice(start, end).slice(0, 60)}»`;
      console.error([path, kind, marked.replace(/\s+/g, " ")].join("\t"));
    }
  }
  return [basename(folder), whole(lines), whole(spans), whole(characters / 1000 / ms)];
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: "boolean" } } });
console.log(table(["Value", `Masked, in ${SECRET_FORMS.length} forms`], Object.entries(VALUES).map(formsRow)));
const rows = positionals.map((folder) => sourceRow(folder, values.list));
if (rows.length > 0) console.log(`\n${table(["Source", "Lines", "Masked spans", "MB a second"], rows)}`);
