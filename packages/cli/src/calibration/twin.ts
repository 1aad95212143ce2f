import { type Mode, RULES } from "@xp-gate/core";
import { type Case, PASSAGE } from "./cases.js";

export type Kind = "defective" | "clean";

/** Lines of a file as it is in the second commit, counted from 1. */
interface Lines {
  file: string;
  first: number;
  last: number;
}

/** One half of a case, as the panel gets it. */
export interface Twin {
  id: string;
  kind: Kind;
  mode: Mode;
  /** The files of the first commit and of the second, by path. A document is in the second alone. */
  before: Record<string, string>;
  after: Record<string, string>;
  message: string;
  /** Files that are the same in both commits. */
  unchanged: Record<string, string>;
  /** Where the subject is at fault in the defective twin. */
  passage: Lines;
  /** The unchanged file in which the twins differ. Without one, they differ in the passage. */
  proof?: string;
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

function linesHolding(words: string, files: Twin["after"]): Lines {
  const [file = "", content = ""] = Object.entries(files).find(([, text]) => text.includes(words)) ?? [];
  const first = countLines(content.slice(0, content.indexOf(words))) + 1;
  return { file, first, last: first + countLines(words) };
}

function twinOf(pair: Case, kind: Kind): Twin {
  const { id, mode, message = "Add the document", cause } = pair;
  const { isDiff, hasCriteria } = RULES[mode];
  const filesAfter = (text: string) => (isDiff ? filesOfDiff(text, "-") : { [`${mode}.md`]: text });
  const filled = (text: string) => text.replace(PASSAGE, () => pair[kind]);
  const after = filesAfter(filled(pair.text));
  const others = Object.entries(pair.unchanged ?? {});

  function ownLines(): Lines {
    const upToPassageEnd = pair.text.slice(0, pair.text.indexOf(PASSAGE)) + pair[kind];
    const [file = "", content = ""] = Object.entries(filesAfter(upToPassageEnd)).at(-1) ?? [];
    return { file, first: countLines(content) - countLines(pair[kind]) + 1, last: countLines(content) };
  }

  return {
    id,
    kind,
    mode,
    before: isDiff ? filesOfDiff(filled(pair.text), "+") : {},
    after,
    message,
    unchanged: Object.fromEntries(others.map(([path, text]) => [path, filled(text)])),
    passage: cause ? linesHolding(cause, after) : ownLines(),
    // An unmet criterion is known by its own lines, and the others may cite the same file.
    proof: hasCriteria ? undefined : others.find(([, text]) => text.includes(PASSAGE))?.[0],
  };
}

export function twinsOf(pair: Case): Twin[] {
  return [twinOf(pair, "defective"), twinOf(pair, "clean")];
}
