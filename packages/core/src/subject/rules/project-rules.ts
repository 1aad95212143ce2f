import { posix } from "node:path";
import type { Terms } from "../../config/config.js";
import { plainLine } from "../../system/plain.js";
import { foldersOf, ignoreMatcher, type Matcher } from "../change/globs.js";
import { maskSecrets } from "../secrets.js";
import type { Note } from "../subject.js";
import { CONVENTIONS, type Convention, importsIn, ruleIn } from "./conventions.js";
import type { RuleFiles } from "./rule-files.js";

interface ProjectRules {
  /** The rules that govern these files of the subject: the config's, then the files', the outermost first. */
  notesFor(paths: string[]): Note[];
  warnings: string[];
}

interface RuleFile {
  path: string;
  /** The folder that it governs: empty, or a path and a slash. */
  folder: string;
  convention: Convention;
}

interface ScopedRule {
  path: string;
  text: string;
  governs(paths: string[]): boolean;
}

/** As in Claude Code. */
const MOST_IMPORT_HOPS = 5;

/** The rule files of the root and of each folder above a file of the subject. */
async function findRuleFiles(files: RuleFiles, paths: string[]): Promise<RuleFile[]> {
  const above = paths.filter((path) => !path.startsWith("../")).flatMap(foldersOf);
  const found: RuleFile[] = [];
  for (const folder of new Set(["", ...above.map((one) => `${one}/`)])) {
    for (const convention of CONVENTIONS) {
      const { place, ending } = convention;
      for (const path of await files.list(folder + place)) {
        if (ending ? path.endsWith(ending) : path === folder + place) found.push({ path, folder, convention });
      }
    }
  }
  return found;
}

function scopeOf(folder: string, globs?: string[]): ScopedRule["governs"] {
  const fits: Matcher = globs ? ignoreMatcher(globs) : () => true;
  const isGoverned = (path: string) => path !== "" && path.startsWith(folder) && fits(path.slice(folder.length));
  return (paths) => (folder === "" && !globs) || paths.some(isGoverned);
}

function ruleNote(label: string, name: string, text: string): Note {
  const ifDropped = `${plainLine(name)} did not reach the seats whole: the smallest seat's window has no room for it. Shorten it, or raise context_tokens.`;
  return { label, text, isRule: true, ifDropped };
}

function configuredNotes(rules: Terms["rules"]): (paths: string[]) => Note[] {
  const scoped = rules.map(({ paths: globs, text }) => ({
    line: globs?.length ? `- For ${globs.join(", ")}: ${text}` : `- ${text}`,
    governs: scopeOf("", globs?.length ? globs : undefined),
  }));
  return (paths) => {
    const { text } = maskSecrets(scoped.flatMap(({ line, governs }) => (governs(paths) ? line : [])).join("\n"));
    return text ? [ruleNote("The team's rules for these files", 'The config\'s "rules"', text)] : [];
  };
}

/** Reads the rules that may govern a subject with these files, each kind of rule file as its own tool would. */
export async function readProjectRules(
  files: RuleFiles,
  subjectPaths: string[],
  configured: Terms["rules"],
): Promise<ProjectRules> {
  const found = await findRuleFiles(files, subjectPaths);
  const notes = await files.read(found.map(({ path }) => path));
  const rules: ScopedRule[] = [];

  async function addImports({ path, text, governs }: ScopedRule, seen: Set<string>, hops = 1): Promise<void> {
    const named = [...new Set(importsIn(text, path))].filter((one) => !seen.has(one) && !one.startsWith("../"));
    for (const one of named) seen.add(one);
    for (const [one, note] of await files.read(named.filter((one) => !notes.has(one)))) notes.set(one, note);
    for (const one of named) {
      const rule = { path: one, text: notes.get(one)?.text.trim() ?? "", governs };
      rules.push(rule);
      if (hops < MOST_IMPORT_HOPS && posix.extname(one) === ".md") await addImports(rule, seen, hops + 1);
    }
  }

  for (const { path, folder, convention } of found) {
    const read = ruleIn(convention, notes.get(path)?.text ?? "", path);
    if (!read) continue;
    const text = read.text.trim() && `${read.globs ? `For ${read.globs.join(", ")}:\n` : ""}${read.text.trim()}`;
    const rule = { path, text, governs: scopeOf(folder, read.globs) };
    if (!rule.governs(subjectPaths)) continue;
    rules.push(rule);
    if (convention.hasImports) await addImports(rule, new Set([path]));
  }

  const fromConfig = configuredNotes(configured);
  return {
    notesFor(paths) {
      const governing = rules.filter(({ text, governs }) => text && governs(paths));
      // Many projects keep one tool's file as a copy of another's.
      const distinct = governing.filter((rule, at) => governing.findIndex(({ text }) => text === rule.text) === at);
      return [
        ...fromConfig(paths),
        ...distinct.map(({ path, text }) => ruleNote(`The project's rules, ${JSON.stringify(path)}`, path, text)),
      ];
    },
    warnings: [...new Set([...notes.values()].flatMap(({ warnings = [] }) => warnings))],
  };
}
