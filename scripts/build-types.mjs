// Writes dist/types: the library's declarations and those that they import, which must need no other package.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { CHECKOUT } from "./checkout.mjs";

const ENTRY = "cli/src/library.d.ts";
const FROM_CORE = /^(import|export)( type)? \{([^}]*)\} from "@xp-gate\/core";/gm;
const SPECIFIER = /(?:^import |\bfrom |\bimport\()"([^"]+)"/gm;

/** Every declaration file of the workspace that the library can reach, by its path from `packages/`. */
function emitDeclarations() {
  const folder = mkdtempSync(join(tmpdir(), "xp-gate-types-"));
  try {
    const tsc = ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json", "--outDir", folder];
    execFileSync(process.execPath, tsc, { cwd: CHECKOUT, stdio: "inherit" });
    const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".d.ts"));
    return new Map(paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const declarations = emitDeclarations();

/** Core's index would bring in all of core, so each name is taken from the file that declares it. */
function bypassIndex(_statement, verb, type = "", list) {
  const clauses = list.split(",").map((clause) => clause.trim());
  const lines = clauses.filter(Boolean).map((clause) => {
    const name = clause.replace(/^type /, "").split(" ")[0];
    const declares = new RegExp(`^export (declare )?(type|interface|class|const|function) ${name}\\b`, "m");
    const homes = [...declarations].filter(([path, text]) => path.startsWith("core/") && declares.test(text));
    if (homes.length !== 1) throw new Error(`The public name ${name} must be declared in exactly one file of core.`);
    return `${verb}${type} { ${clause} } from "../../${homes[0][0].replace(/\.d\.ts$/, ".js")}";`;
  });
  return lines.join("\n");
}

declarations.set(ENTRY, declarations.get(ENTRY).replace(FROM_CORE, bypassIndex));
rmSync(join(CHECKOUT, "dist", "types"), { recursive: true, force: true });
const shipped = new Set([ENTRY]);
for (const path of shipped) {
  const text = declarations.get(path);
  for (const [, specifier] of text.matchAll(SPECIFIER)) {
    if (!specifier.startsWith(".")) {
      throw new Error(`Public types need "${specifier}", which users do not have: ${[...shipped].join(", ")}.`);
    }
    shipped.add(posix.join(posix.dirname(path), specifier.replace(/\.js$/, ".d.ts")));
  }
  mkdirSync(join(CHECKOUT, "dist", "types", posix.dirname(path)), { recursive: true });
  writeFileSync(join(CHECKOUT, "dist", "types", path), text);
}
