import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const loaded = new Map<string, unknown>();

/**
 * Loads a script of `dist/compiled`, which scripts/compile.mjs wrote. Its bytecode spares Node the parsing, which is
 * most of a short command's time. A Node other than the one that built it finds none, and parses the script.
 */
export function loadCompiled<T>(name: string): T {
  if (!loaded.has(name)) {
    const filename = join(__dirname, "compiled", `${name}.js`);
    const source = readFileSync(filename, "utf8");
    // V8 would run the bytecode of any source of the same length, so the name holds the hash from the first line.
    const bytecode = `${filename}.${source.slice(3, source.indexOf("\n"))}.${process.version}-${process.arch}`;
    const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
    const module = { exports: {} };
    const load = (id: string) => (id.startsWith("./") ? loadCompiled(id.slice(2)) : require(id));
    new Script(source, { filename, cachedData }).runInThisContext()(module, load, filename);
    loaded.set(name, module.exports);
  }
  return loaded.get(name) as T;
}
