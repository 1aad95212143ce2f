import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import { writeJson } from "../../system/atomic.js";
import { utcOf } from "../../system/time.js";
import { type Dialect, dialectSchema } from "./dialect.js";

/** Endpoints learn new things, so what one refused is tried again after this long. */
const KEPT_MS = 30 * 24 * 3_600_000;

const dialectFile = z.object({
  version: z.literal([1, 2]),
  dialects: z.array(
    z.object({
      endpoint: z.string(),
      model: z.string(),
      learned: z.string(),
      dialect: dialectSchema,
    }),
  ),
});

/** What version 1 tried after a refusal that named nothing. It kept every try, and not only the one that helped. */
const GUESSED = ["format", "noCacheMarks", "noParallelFlag", "plainTurns", "joinsMessages", "noStreamOptions"];

/** Of several guesses nobody knows which was needed, so that one is learned again from a refusal, which is free. */
function withoutPiledGuesses(dialect: Dialect): Dialect {
  if (GUESSED.filter((key) => key in dialect).length < 2) return dialect;
  return Object.fromEntries(Object.entries(dialect).filter(([key]) => !GUESSED.includes(key)));
}

function readEntries(path: string | undefined) {
  try {
    const { version, dialects } = dialectFile.parse(JSON.parse(readFileSync(path ?? "", "utf8")));
    return dialects
      .filter(({ learned }) => Date.now() - Date.parse(learned) < KEPT_MS)
      .map((entry) => (version === 1 ? { ...entry, dialect: withoutPiledGuesses(entry.dialect) } : entry));
  } catch {
    return [];
  }
}

export interface DialectMemory {
  recall(): Dialect;
  /** Adds to what is known, since calls that run at once each learn their own part. */
  keep(learned: Dialect): void;
}

/** What is known of one model's dialect. The file only spares later runs a refused call, so its errors are ignored. */
export function dialectMemory(path: string | undefined, endpoint: string, model: string): DialectMemory {
  const isMine = (entry: { endpoint: string; model: string }) => entry.endpoint === endpoint && entry.model === model;
  let known: Dialect | undefined;
  const recall = (): Dialect => (known ??= readEntries(path).find(isMine)?.dialect ?? {});
  return {
    recall,
    keep(learned) {
      // As the file would give it back, so that it compares equal in the next run.
      const dialect = JSON.parse(JSON.stringify({ ...recall(), ...learned }));
      if (isDeepStrictEqual(dialect, recall())) return;
      known = dialect;
      const entry = { endpoint, model, learned: utcOf(Date.now()), dialect };
      try {
        if (path)
          writeJson(path, { version: 2, dialects: [...readEntries(path).filter((one) => !isMine(one)), entry] });
      } catch {}
    },
  };
}
