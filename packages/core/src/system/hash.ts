import { createHash } from "node:crypto";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A short name for a list of values, in which no value can run into the next. */
export function digestOf(...values: (string | number | boolean | null)[]): string {
  const hash = createHash("sha256");
  for (const value of values) hash.update(`${String(value).length}:`).update(String(value));
  return hash.digest("hex").slice(0, 32);
}
