import { chmodSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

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
};

await Promise.all([
  // Split, so that a command loads only what it runs.
  build({
    ...shared,
    entryPoints: {
      main: "packages/cli/src/main.ts",
      library: "packages/cli/src/library.ts",
      "opencode-plugin": "plugins/opencode/src/plugin.ts",
      "dsh-plugin": "plugins/dsh/src/plugin.ts",
    },
    format: "esm",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    banner: {
      js: 'import{createRequire as __require_from}from"node:module";const require=__require_from(import.meta.url);',
    },
  }),
  // CommonJS, so that the gates answer without starting Node's ES module loader.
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
for (const command of ["xp-gate", "delphi-external-review"]) chmodSync(`dist/${command}.cjs`, 0o755);
