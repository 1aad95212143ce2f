import type { Mode } from "@xp-gate/core";
import { type Case, PASSAGE } from "./cases.js";

export type Kind = "defective" | "clean";

/** One half of a case, as the panel gets it. */
export interface Twin {
  id: string;
  kind: Kind;
  mode: Mode;
  /** The files of the first commit and of the second, by path. A document is in the second alone. */
  before: Record<string, string>;
  after: Record<string, string>;
  message: string;
  /** The lines, counted from 1 in `after`, in which this twin differs from the other. */
  passage: { file: string; first: number; last: number };
}

/** A diff's text is `@@ path` and then that file's lines, each with its mark, for one file after another. */
function filesOfDiff(text: string, without: "+" | "-"): Record<string, string> {
  const files = text
    .split(/^@@ /m)
    .slice(1)
    .map((section): [string, string] => {
      const [path = "", ...lines] = section.split("\n").slice(0, -1);
      const kept = lines.filter((line) => !line.startsWith(without));
      return [path, kept.map((line) => `${line.slice(1)}\n`).join("")];
    });
  return Object.fromEntries(files.filter(([, content]) => content !== ""));
}

const countLines = (text: string) => text.split("\n").length - 1;

function twinOf(pair: Case, kind: Kind): Twin {
  const { id, mode, message = "Add the document" } = pair;
  const isDiff = mode === "code-walkthrough";
  const filesAfter = (text: string) => (isDiff ? filesOfDiff(text, "-") : { [`${mode}.md`]: text });
  const [head = "", tail = ""] = pair.text.split(PASSAGE);
  const upToPassageEnd = head + pair[kind];
  const [file = "", content = ""] = Object.entries(filesAfter(upToPassageEnd)).at(-1) ?? [];
  const last = countLines(content);
  return {
    id,
    kind,
    mode,
    before: isDiff ? filesOfDiff(upToPassageEnd + tail, "+") : {},
    after: filesAfter(upToPassageEnd + tail),
    message,
    passage: { file, first: last - countLines(pair[kind]) + 1, last },
  };
}

export function twinsOf(pair: Case): Twin[] {
  return [twinOf(pair, "defective"), twinOf(pair, "clean")];
}
