// Makes dist/compiled: the gates and the review as plain scripts with V8's bytecode, for packages/cli/src/compiled.ts.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";

const COMMANDS = { gate: "packages/cli/src/commands/gate.ts", review: "packages/cli/src/main.ts" };
/** Loaded on demand, so each is a script of its own. */
const LIBRARIES = ["gray-matter", "openai", "picomatch", "picomatch/posix.js", "undici", "yaml"];
/** Bytecode for these would be megabytes, to save little beside a call to a model. */
const LEFT_AS_SOURCE = /(?:openai|undici)\.js$/;

const scriptOf = (library) => library.replace(/\W/g, "-");

const leaveOut = {
  name: "leave out what a run may not need",
  setup({ onResolve }) {
    onResolve({ filter: /^/ }, ({ path, kind }) => {
      if (kind !== "dynamic-import") return undefined;
      if (LIBRARIES.includes(path)) return { path: `./${scriptOf(path)}`, external: true };
      return /^\.\/commands\/(?!review\.js)/.test(path) ? { path, external: true } : undefined;
    });
  },
};

/** V8 compiles a function when it is first called, unless it is told otherwise. It takes bytecode only under its usual flags. */
function bytecodeOf(source, filename) {
  setFlagsFromString("--no-lazy");
  // V8 keeps a slice of a string as the whole string, which would put the build's full path into the bytecode.
  const script = new Script(source, { filename: Buffer.from(filename).toString() });
  setFlagsFromString("--lazy");
  return script.createCachedData();
}

function withBytecode({ path, text }) {
  const hash = createHash("sha256").update(text).digest("hex").slice(0, 16);
  const source = `// ${hash}\n${text}`;
  const script = { path, contents: Buffer.from(source) };
  if (LEFT_AS_SOURCE.test(path)) return [script];
  const bytecode = `${path}.${hash}.${process.version}-${process.arch}`;
  return [
    script,
    { path: bytecode, contents: existsSync(bytecode) ? readFileSync(bytecode) : bytecodeOf(source, basename(path)) },
  ];
}

export async function compile(options) {
  const { metafile, outputFiles } = await build({
    ...options,
    outdir: "dist/compiled",
    entryPoints: { ...COMMANDS, ...Object.fromEntries(LIBRARIES.map((library) => [scriptOf(library), library])) },
    format: "cjs",
    minifyIdentifiers: true,
    // Such a script has no module loader, so `import()` becomes `require()`.
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__url" },
    banner: {
      js: '(function(module,require,__filename){"use strict";var exports=module.exports,__url=require("node:url").pathToFileURL(__filename).href;',
    },
    footer: { js: "})" },
    plugins: [leaveOut],
  });
  return { metafile, outputFiles: outputFiles.flatMap(withBytecode) };
}
