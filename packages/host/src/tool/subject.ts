import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { DelphiInputError, MODES, type Mode, plainLine, type ReviewRequest } from "@xp-gate/core";

type TargetFlags = Pick<ReviewRequest, "staged" | "uncommitted" | "head" | "pr">;
type Subject = Pick<ReviewRequest, "mode" | "files" | "text"> & { target?: TargetFlags };

const phrase = (words: string) => new RegExp(`^(?:${words})(?![a-z0-9_/-]|\\.\\w)[\\s:：.。!！]*`, "i");

const PHRASES: [RegExp, Mode | undefined][] = [
  [phrase("code[ -]walkthrough|push review|review this PR with delphi|评审 ?PR"), "code-walkthrough"],
  [phrase("is it built[?？]?|acceptance review|验收评审"), "acceptance"],
  [phrase("review the requirements|requirements review|评审(?:这个)?需求"), "requirements"],
  [phrase("review this (?:design|architecture)|(?:design|architecture) review|评审这个(?:设计|架构)"), "design"],
  [phrase("(?:run |start )?delphi review|(?:run|start) delphi|consensus review"), undefined],
  [phrase("多专家评审|(?:启动)?delphi ?评审|执行delphi"), undefined],
];

const COMMAND = /^\s*(?:\/(delphi|requirements)-review(?:\s+|$))?(?:--mode[ =]+(\S+)\s*)?/;
const TARGET = /^--(?:(staged|uncommitted)|head[ =]+(\S+)|pr[ =]+[#!]?(\d+))$/;
const DOCUMENT = /\.(?:md|mdx|markdown|txt|rst|adoc|org|html?|ya?ml|json|toml|diff|patch|docx?|pdf)$/i;
const FROM_A_FOLDER = /^(?:\.{0,2}\/|~\/|\.{1,2}\\|[a-z]:[\\/])/i;

/** A path as people and hosts write it, with quotes, the `@` of a mention or `~`. */
export function pathOf(written: string, cwd: string): string {
  if (existsSync(resolve(cwd, written))) return written;
  const bare = written.replace(/^(["'`])(.*)\1$/, "$2").replace(/^@/, "");
  return bare.startsWith("~/") ? join(homedir(), bare.slice(2)) : bare;
}

/** Chinese has no spaces, so a lone word with a dot or a slash in it may well be a statement. */
function looksLikePath(word: string): boolean {
  if (/[，。；：！？\n]|:\/\//.test(word)) return false;
  if (/\s/.test(word)) return /^\S*[\\/]/.test(word) && DOCUMENT.test(word);
  return DOCUMENT.test(word) || FROM_A_FOLDER.test(word) || /^[\w.-]+[\\/]\S*\.[a-z]\w{0,5}$/i.test(word);
}

/** The files that `text` names, or undefined when it is the subject itself. */
function filesIn(text: string, cwd: string): string[] | undefined {
  const exists = (path: string) => path !== "" && existsSync(resolve(cwd, path));
  const split = (pattern: RegExp) => (text.match(pattern) ?? []).map((part) => pathOf(part.trim(), cwd));
  // Trying every word of a long document as a path would be slow.
  if (text.length > 4096) return undefined;
  const words = split(/"[^"]+"|'[^']+'|`[^`]+`|[^\s,、]+/g);
  const readings = [[pathOf(text, cwd)], split(/[^\n,、]+/g), words].filter((paths) => paths.length > 0);
  const found = readings.find((paths) => paths.every(exists));
  if (found) return found;
  const meant = readings.findLast((paths) => paths.every((path) => exists(path) || looksLikePath(path)));
  if (!meant) return undefined;
  const missing = plainLine(meant.filter((path) => !exists(path)).join(", "), 300);
  throw new DelphiInputError(
    `There is no file ${missing} in ${cwd}. Correct the path, set cwd to the project's folder, or pass the text itself.`,
  );
}

function modeNamed(name: string): Mode {
  const mode = MODES.find((known) => known === name.toLowerCase());
  if (!mode) throw new DelphiInputError(`--mode must be one of ${MODES.join(", ")}, not ${plainLine(name, 40)}.`);
  return mode;
}

/**
 * Reads the `subject` parameter, in which an agent may pass on the user's whole request. A phrase chooses the mode
 * only when it stands alone or before paths: a document that happens to begin with one stays as it is.
 */
export function readSubject(subject: string, cwd: string): Subject {
  const [prefix = "", command, flag] = COMMAND.exec(subject) ?? [];
  const mode = flag ? modeNamed(flag) : command === "requirements" ? "requirements" : undefined;
  const text = command || flag ? subject.slice(prefix.length) : subject;
  const [pattern, phraseMode] = PHRASES.find(([words]) => words.test(text.trim())) ?? [];
  const rest = pattern ? text.trim().replace(pattern, "") : text.trim();
  if (rest === "") return { mode: mode ?? phraseMode };
  const [isTarget, work, head, pr] = TARGET.exec(rest) ?? [];
  if (isTarget)
    return { mode: mode ?? phraseMode, target: work ? { [work]: true } : head ? { head } : { pr: Number(pr) } };
  if (pattern && existsSync(resolve(cwd, text.trim()))) return { mode, files: [text.trim()] };
  const files = filesIn(rest, cwd);
  return files ? { mode: mode ?? phraseMode, files } : { mode, text };
}
