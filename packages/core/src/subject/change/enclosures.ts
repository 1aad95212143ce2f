import type { Enclosure } from "../background.js";
import { spanOf } from "../chunks.js";
import type { Section } from "../subject.js";
import { type BlobRequest, readBlobs } from "./blobs.js";
import type { ChangedFile, Hunk } from "./change.js";
import { functionAround } from "./functions.js";
import { shown, versionOf } from "./version.js";

/** Past this many characters in all, further files show their hunks alone. */
const MOST_HELD = 64 << 20;

/** The indexes in the new file of a hunk's first and last change. A removal counts as the line above it. */
function changedSpan({ newStart, lines }: Hunk): [number, number] {
  const indexAt = (at: number) =>
    newStart - 1 + spanOf("hunk", lines.slice(0, at)).lines - Number(lines[at]?.startsWith("-"));
  const isChange = (line: string) => line[0] === "+" || line[0] === "-";
  const first = lines.findIndex(isChange);
  const replaces = lines.slice(first).find((line) => line[0] !== "-")?.[0] === "+";
  return [indexAt(first) + Number(replaces && lines[first]?.[0] === "-"), indexAt(lines.findLastIndex(isChange))];
}

/** Never into the next hunk, whose lines would then be shown as unchanged. */
function enclosuresIn(lines: string[], hunks: Hunk[]): Enclosure[] {
  const spans = hunks.map(({ newStart, lines }) => [newStart - 1, newStart - 1 + spanOf("hunk", lines).lines] as const);
  return hunks.map((hunk, at) => {
    const [start = 0, end = 0] = spans[at] ?? [];
    const around = changedSpan(hunk).flatMap((line) => functionAround(lines, Math.max(0, line)));
    const first = Math.max(spans[at - 1]?.[1] ?? 0, Math.min(start, ...around));
    const beyond = Math.min(spans[at + 1]?.[0] ?? lines.length, Math.max(end, Math.max(...around) + 1));
    return { lines, above: start - first, below: beyond - end };
  });
}

/** Reads the edited files, and gives for each hunk the function that it is in. A new or deleted file is shown whole. */
export async function readEnclosures(
  root: string,
  files: ChangedFile[],
): Promise<(hunk: Section) => Enclosure | undefined> {
  const found = new Map<string, Enclosure | undefined>();
  let held = 0;
  const edited = files.filter(({ hunks }) => hunks.some((hunk) => hunk.oldStart > 0 && hunk.newStart > 0));
  const requests = edited.flatMap(({ path, blob: id, hunks }): BlobRequest[] => {
    const take: BlobRequest[1] = (blob) => {
      held += blob?.text.length ?? 0;
      if (!blob || held > MOST_HELD) return;
      const enclosures = enclosuresIn(versionOf(blob, path).lines.map(shown), hunks);
      for (const [at, { newStart }] of hunks.entries()) found.set(`${newStart} ${path}`, enclosures[at]);
    };
    return id ? [[id, take]] : [];
  });
  await readBlobs(root, requests);
  return ({ file, line }) => found.get(`${line} ${file}`);
}
