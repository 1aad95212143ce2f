import { hashOfLine, type Piece } from "./pieces.js";

/** A run of lines that an earlier version of the subject did not have. */
export interface Novelty {
  file: string;
  /** Its first line, by which a seat finds it. */
  from: string;
  lines: number;
}

/** Each line with a mark that takes in the line before it, so that a removal, a move or a copy shows as well. */
function* marked(pieces: Piece[]): Generator<{ piece: Piece; line: string; mark: number }> {
  let before = 0;
  for (const [at, piece] of pieces.entries()) {
    if (piece.file !== pieces[at - 1]?.file) before = hashOfLine(piece.file);
    for (const line of piece.lines) {
      if (line.trim() === "") continue;
      yield { piece, line, mark: hashOfLine(line, before) };
      before = hashOfLine(line);
    }
  }
}

/** What a record keeps in place of the subject's text: four bytes for each line. */
export function fingerprintOf(pieces: Piece[]): string {
  const marks = Array.from(marked(pieces), ({ mark }) => mark);
  const bytes = Buffer.alloc(4 * marks.length);
  for (const [at, mark] of marks.entries()) bytes.writeInt32BE(mark, 4 * at);
  return bytes.toString("base64");
}

/** Gives, for any part of these pieces, the places that differ from the version with this fingerprint. */
export function noveltiesSince(fingerprint: string, pieces: Piece[]): (part: Piece[]) => Novelty[] {
  const bytes = Buffer.from(fingerprint, "base64");
  const known = new Set(Array.from({ length: bytes.length >> 2 }, (_, at) => bytes.readInt32BE(4 * at)));
  const byPiece = new Map(pieces.map(({ id }): [string, Novelty[]] => [id, []]));
  let run: Novelty | undefined;
  for (const { piece, line, mark } of marked(pieces)) {
    const runs = byPiece.get(piece.id) ?? [];
    if (known.has(mark)) run = undefined;
    else if (run && run === runs.at(-1)) run.lines++;
    else {
      run = { file: piece.file, from: line, lines: 1 };
      runs.push(run);
    }
  }
  return (part) => [...new Set(part.flatMap(({ id }) => byPiece.get(id) ?? []))];
}
