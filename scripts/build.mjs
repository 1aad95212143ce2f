import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { englishZod, withoutP12Reader } from "./build-plugins.mjs";
import { licencesOf } from "./licences.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: "dist",
  // jsonc-parser's `main` is a UMD file whose inner requires a bundler cannot follow.
  mainFields: ["module", "main"],
  minifySyntax: true,
  minifyWhitespace: true,
  logLevel: "warning",
  metafile: true,
  write: false,
};

const bundles = await Promise.all([
  // Split, so that a command loads only what it runs.
  build({
    ...shared,
    entryPoints: {
      main: "packages/cli/src/main.ts",
      library: "packages/cli/src/library.ts",
      "opencode-plugin": "plugins/opencode/src/plugin.ts",
      "opencode-toasts": "plugins/opencode/src/toasts.ts",
      "dsh-plugin": "plugins/dsh/src/plugin.ts",
      "converter-worker": "packages/core/src/subject/readable/converters/worker.ts",
      "embedded-worker": "packages/embedded/src/worker/main.ts",
    },
    format: "esm",
    splitting: true,
    plugins: [withoutP12Reader, englishZod],
    chunkNames: "chunks/[name]-[hash]",
    banner: {
      js: 'import{createRequire as __require_from}from"node:module";const require=__require_from(import.meta.url);',
    },
  }),
  // The command, with the gates in it. Installed hooks and host entries name this file, so its name must not change.
  build({
    ...shared,
    entryPoints: {
      "xp-gate": "packages/cli/src/bin.ts",
      "delphi-external-review": "packages/cli/src/external-review.ts",
    },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    external: ["./main.js"],
    banner: { js: "#!/usr/bin/env node" },
  }),
]);

const files = new Map(
  bundles.flatMap(({ outputFiles }) => outputFiles.map(({ path, contents }) => [path, Buffer.from(contents)])),
);
files.set(resolve("dist/THIRD-PARTY-LICENSES.txt"), Buffer.from(licencesOf(bundles.map(({ metafile }) => metafile))));

// A review may be running from this folder, so only what has changed is replaced, and each file in one step.
for (const [path, contents] of files) {
  if (existsSync(path) && readFileSync(path).equals(contents)) continue;
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents, { mode: contents.toString("latin1", 0, 2) === "#!" ? 0o755 : 0o644 });
  renameSync(draft, path);
}
for (const name of readdirSync("dist", { recursive: true })) {
  if (/\.c?js(?:\..*)?(?<!\.tmp)$/.test(name) && !files.has(resolve("dist", name)))
    rmSync(resolve("dist", name), { force: true });
}
