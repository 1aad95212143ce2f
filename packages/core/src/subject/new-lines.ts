import type { Chunk } from "./chunks.js";
import { hashOfLine, packHashes, unpackHashes } from "./line-hashes.js";

/** A run of lines that an earlier version of the subject did not have. */
export interface NewLines {
  file: string;
  /** Its first line, by which a seat finds it. */
  from: string;
  lines: number;
}

/** Each line with a mark that takes in the line before it, so that a removal, a move or a copy shows as well. */
function* marked(chunks: Chunk[]): Generator<{ chunk: Chunk; line: string; mark: number }> {
  let before = 0;
  for (const [at, chunk] of chunks.entries()) {
    if (chunk.file !== chunks[at - 1]?.file) before = hashOfLine(chunk.file);
    for (const line of chunk.lines) {
      if (line.trim() === "") continue;
      yield { chunk, line, mark: hashOfLine(line, before) };
      before = hashOfLine(line);
    }
  }
}

/** What a record keeps in place of the subject's text: four bytes for each line. */
export function fingerprintOf(chunks: Chunk[]): string {
  return packHashes(Array.from(marked(chunks), ({ mark }) => mark));
}

/** Gives, for any part of these chunks, the places that differ from the version with this fingerprint. */
export function newLinesSince(fingerprint: string, chunks: Chunk[]): (part: Chunk[]) => NewLines[] {
  const known = new Set(unpackHashes(fingerprint));
  const byChunk = new Map(chunks.map(({ id }): [string, NewLines[]] => [id, []]));
  let run: NewLines | undefined;
  for (const { chunk, line, mark } of marked(chunks)) {
    const runs = byChunk.get(chunk.id) ?? [];
    if (known.has(mark)) run = undefined;
    else if (run && run === runs.at(-1)) run.lines++;
    else {
      run = { file: chunk.file, from: line, lines: 1 };
      runs.push(run);
    }
  }
  return (part) => [...new Set(part.flatMap(({ id }) => byChunk.get(id) ?? []))];
}
