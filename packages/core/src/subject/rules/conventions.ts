import { posix } from "node:path";

/** A rule file as its own tool reads it. */
export interface Rule {
  text: string;
  /** From the rule's folder. With none, it is for all of that folder. */
  globs?: string[];
}

type FrontMatter = Map<string, string>;

/** One kind of rule file. It may stand in any folder, and then governs the files below that folder. */
export interface Convention {
  /** From that folder: a file, or with `ending` a folder of such files at any depth. */
  place: string;
  ending?: string;
  /** `@path` in it brings in another file. */
  hasImports?: boolean;
  /** Undefined for a rule that its tool would not load. Without `read`, the file is the rule as it stands. */
  read?(body: string, front: FrontMatter, path: string): Rule | undefined;
}

/** A YAML list, or one string with commas between its globs. A comma in braces is part of its glob. */
function globsIn(value = ""): string[] | undefined {
  const items = value.replace(/^\[(.*)\]$/s, "$1").match(/(?:\{[^{}]*\}|[^,\n])+/g) ?? [];
  const globs = items.map((item) => item.replace(/^[\s"']*(?:- +)?["']?|[\s"']+$/g, "")).filter(Boolean);
  return globs.length > 0 ? globs : undefined;
}

function cursorRule(text: string, front: FrontMatter, path: string): Rule | undefined {
  const [globs, description] = [globsIn(front.get("globs")), front.get("description")?.replace(/^["'>|]+|["']$/g, "")];
  if (front.get("alwaysApply") === "true") return { text };
  if (globs) return { text, globs };
  // Cursor shows its agent only the description, and loads a rule that has none only when a person names it.
  if (!description?.trim()) return undefined;
  return { text: `${description.trim()}\nIf that bears on the subject, read ${JSON.stringify(path)}, side "base".` };
}

function copilotRule(text: string, front: FrontMatter): Rule | undefined {
  const globs = globsIn(front.get("applyTo"));
  return globs && !front.get("excludeAgent")?.includes("code-review") ? { text, globs } : undefined;
}

/** In the order in which the seats get them. */
export const CONVENTIONS: Convention[] = [
  { place: "REVIEW.md" },
  { place: "AGENTS.md" },
  { place: "CLAUDE.md", hasImports: true },
  { place: ".claude/CLAUDE.md", hasImports: true },
  {
    place: ".claude/rules",
    ending: ".md",
    hasImports: true,
    read: (text, front) => ({ text, globs: globsIn(front.get("paths")) }),
  },
  { place: ".cursor/rules", ending: ".mdc", read: cursorRule },
  { place: ".github/copilot-instructions.md" },
  { place: ".github/instructions", ending: ".instructions.md", read: copilotRule },
];

/** Front matter is read by its lines, since what Cursor writes there, such as `globs: *.ts`, is no YAML. */
export function ruleIn({ read }: Convention, text: string, path: string): Rule | undefined {
  if (!read) return { text };
  const [whole = "", head = ""] = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text) ?? [];
  const fields = head.replace(/(?:^|[ \t])#.*/gm, "").matchAll(/^(\w+):(.*(?:\n(?!\w+:).*)*)/gm);
  const front = new Map(Array.from(fields, ([, key = "", value = ""]) => [key, value.trim()]));
  return read(text.slice(whole.length), front, path);
}

/** The paths, from the project root, that a Claude Code file names with `@` outside code. */
export function importsIn(text: string, path: string): string[] {
  const prose = text.replace(/^[ \t]*(```|~~~)[\s\S]*?^[ \t]*\1/gm, "").replace(/`[^`\n]*`/g, "");
  const named = Array.from(prose.matchAll(/(?:^|\s)@([^\s~/][^\s,。]*)/g), ([, name = ""]) => name);
  return named.map((name) => posix.join(posix.dirname(path), name.replace(/#.*|[.,;:)]+$/, "")));
}
