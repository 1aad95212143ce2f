import { createRequire } from "node:module";

interface Builtins {
  "node:child_process": typeof import("node:child_process");
  "node:crypto": typeof import("node:crypto");
}

/** One of Node's own modules, loaded on first use. Each costs milliseconds, and most gates need only one of them. */
export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  return createRequire(process.execPath)(name);
}
