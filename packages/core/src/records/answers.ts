import { rmSync } from "node:fs";
import * as z from "zod/mini";
import type { RecordFolder } from "./folder.js";

/** A reply is kept as it came and read again on each use, so a stricter reader applies to stored answers too. */
const Reply = z.object({ model: z.nullable(z.string()), text: z.string() });
const TooLong = z.object({ too_long: z.literal(true) });
const StoredAnswer = z.intersection(z.object({ format: z.literal(1) }), z.union([Reply, TooLong]));

type Stored = z.infer<typeof Reply> | z.infer<typeof TooLong>;

export interface Answers {
  read(key: string): Stored | undefined;
  write(key: string, answer: Stored): void;
  forget(key: string): void;
}

/** One file for each answer, so that none can be lost with another. */
export function answersIn(folder: RecordFolder): Answers {
  const nameOf = (key: string) => `answers/${key}.json`;
  return {
    read: (key) => folder.read(nameOf(key), StoredAnswer),
    write: (key, answer) => folder.write(nameOf(key), `${JSON.stringify({ format: 1, ...answer })}\n`),
    forget: (key) => rmSync(folder.pathOf(nameOf(key)), { force: true }),
  };
}
