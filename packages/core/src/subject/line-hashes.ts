/** FNV-1a: quick enough for every line of a large diff. */
export function hashOfLine(line: string, seed = 0x811c9dc5 | 0): number {
  let hash = seed;
  for (let at = 0; at < line.length; at++) hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193);
  return hash;
}

/** As a record keeps them: four bytes for each. */
export function packHashes(hashes: Iterable<number>): string {
  const all = [...hashes];
  const bytes = Buffer.alloc(4 * all.length);
  for (const [at, hash] of all.entries()) bytes.writeInt32BE(hash, 4 * at);
  return bytes.toString("base64");
}

export function unpackHashes(packed: string): number[] {
  const bytes = Buffer.from(packed, "base64");
  const hashes: number[] = [];
  for (let at = 0; at + 4 <= bytes.length; at += 4) hashes.push(bytes.readInt32BE(at));
  return hashes;
}
