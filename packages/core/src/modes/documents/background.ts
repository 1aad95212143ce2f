import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Background } from "../../subject/background.js";
import { type Link, linksIn } from "../../subject/links.js";
import { optionalNote } from "../../subject/notes.js";
import { CONVERTIBLE } from "../../subject/readable/document.js";
import { readProjectRules } from "../../subject/rules/project-rules.js";
import { patternsForRules, ruleFilesAt, ruleFilesInWorkTree } from "../../subject/rules/rule-files.js";
import { type Hidden, type Snapshot, snapshotOf } from "../../subject/snapshot/snapshot.js";
import { workTreeOf } from "../../subject/snapshot/work-tree.js";
import type { Note, Subject } from "../../subject/subject.js";
import { shortList } from "../../system/numbers.js";
import { plainLine } from "../../system/plain.js";
import { projectPath } from "../../system/project.js";
import { proseOr } from "../../system/prose-files.js";
import { clipToTokens } from "../../system/tokens.js";
import type { Project } from "../mode.js";

const MOST_LINKED = 20;
const MOST_NAMED = 8;
const DOCUMENT = proseOr("ipynb");

/** Gives each of these files that a seat may be sent. One that cannot be used has no text. */
type ReadFiles = (paths: string[]) => Promise<Map<string, Note>>;

/** Outside git the snapshot is the subject alone, and documents that it names are read from the project's folder. */
function readerOf(root: string, snapshot: Snapshot, isInGit: boolean): ReadFiles {
  const targetOf = (path: string) =>
    existsSync(join(root, path)) ? projectPath(root, realpathSync(join(root, path))) : path;
  return async (paths) => {
    const targets = paths.map(targetOf);
    const unique = [...new Set(targets)];
    const notes = isInGit ? await snapshot.notes(unique) : new Map<string, Note>();
    for (const path of unique) {
      // The snapshot says which files may be sent, but keeps no binary and converts nothing.
      const maySend = isInGit ? notes.has(path) : !snapshot.hides(path);
      const isFromDisk = maySend && (CONVERTIBLE.test(path) || (!isInGit && DOCUMENT.test(path)));
      for (const note of isFromDisk ? await optionalNote(root, path, "") : []) notes.set(path, note);
    }
    return new Map(paths.flatMap((path, at) => [notes.get(`${targets[at]}`) ?? []].flat().map((note) => [path, note])));
  };
}

const warningsIn = (notes: Map<string, Note>) => [...notes.values()].flatMap(({ warnings = [] }) => warnings);

function unreadWarning(links: Link[]): string[] {
  const names = [...new Set(links.map(({ written }) => plainLine(written, 120)))];
  if (names.length === 0) return [];
  return [
    `The seats did not get these links and images: ${shortList(names, MOST_NAMED)}. If the subject relies on one, put it into the text, or give it with --context.`,
  ];
}

/** The project's files that the subject links to, and a warning that names every other link. */
async function linkedFrom(subject: Subject, read: ReadFiles): Promise<{ notes: Note[]; warnings: string[] }> {
  const own = subject.files.map(({ path }) => path);
  const links = subject.sections
    .flatMap(({ lines, file }) => linksIn(lines.join("\n"), file))
    .filter(({ path }) => !own.includes(path ?? ""));
  const paths = [...new Set(links.flatMap(({ path, isImage }) => (path && !isImage ? path : [])))];
  const files = await read(paths.slice(0, MOST_LINKED));
  const notes = [...files].map(([path, { text }]) => ({
    label: `${JSON.stringify(path)}, which the subject links to`,
    text,
    ifDropped: `${plainLine(path)}, which the subject links to, was not sent: the smallest window has no room for it.`,
  }));
  const sent = new Map([...files].filter(([, { text }]) => text));
  return {
    notes,
    warnings: [...unreadWarning(links.filter(({ path }) => !sent.has(path ?? ""))), ...warningsIn(sent)],
  };
}

/** What goes with documents: the project's rules, `own` notes of the mode, and what the documents link to. */
export async function backgroundOfDocuments(
  subject: Subject,
  { root, config }: Project,
  hidden: Hidden,
  own: Note[] = [],
): Promise<Background> {
  const paths = subject.files.map(({ path }) => path);
  const { isInGit, ...contents } = await workTreeOf(root, paths);
  const snapshot = await snapshotOf(root, contents, hidden);
  const patterns = patternsForRules(hidden.patterns);
  const isSame = patterns.flat().length === hidden.patterns.flat().length;
  const unfiltered = isSame ? snapshot : await snapshotOf(root, contents, { ...hidden, patterns });
  const committed = await ruleFilesAt(root, contents.head, hidden);
  const ruleFiles = ruleFilesInWorkTree(root, readerOf(root, unfiltered, isInGit), committed);
  // A rule file that is itself under review is shown as the subject.
  const read: ReadFiles = (wanted) => ruleFiles.read(wanted.filter((path) => !paths.includes(path)));
  const rules = await readProjectRules({ ...ruleFiles, read }, paths, config.rules);
  const linked = await linkedFrom(subject, readerOf(root, snapshot, isInGit));
  const others = [...own, ...linked.notes].filter(({ text }) => text);
  return {
    snapshot,
    governing: [...rules.notesFor(paths), ...others],
    notes(_sections, room) {
      const share = room / Math.min(3, others.length);
      return [...rules.notesFor(paths), ...others.map((note) => ({ ...note, text: clipToTokens(note.text, share) }))];
    },
    warnings: [...new Set([...rules.warnings, ...linked.warnings])],
  };
}
