import { rulesForChange, termsAt } from "../../config/terms.js";
import type { Background } from "../../subject/background.js";
import type { Change } from "../../subject/change/change.js";
import { readEnclosures } from "../../subject/change/enclosures.js";
import { noteOfTransientFiles } from "../../subject/change/steps.js";
import { readProjectRules } from "../../subject/rules/project-rules.js";
import { ruleFilesAt } from "../../subject/rules/rule-files.js";
import { maskSecrets } from "../../subject/secrets.js";
import { type Hidden, snapshotOf } from "../../subject/snapshot/snapshot.js";
import type { Note } from "../../subject/subject.js";
import { clipToTokens } from "../../system/tokens.js";
import { specificationNote } from "../design/in-force.js";
import { featureOf } from "../documents/feature.js";
import type { Project } from "../mode.js";

/** What goes with a diff: why it was made, the rules for its files, and the functions that its hunks are in. */
export async function backgroundOfChange(
  change: Change,
  project: Project,
  hidden: Hidden,
  authorsNote: string,
  isOwnWork = false,
): Promise<Background> {
  const { root, config, branch } = project;
  const { head, base, commits, files } = change;
  // A file that the change renames is no longer known by the name that had it masked or withheld.
  const unmaskable = files.flatMap(({ path, hadProtectedName }) => (hadProtectedName ? path : []));
  // A change that takes a pattern out of the project's config does not open those files to its own review.
  const patterns = [...hidden.patterns, termsAt(root, base).ignore];
  const keptOut = { ...hidden, patterns, paths: [...hidden.paths, ...unmaskable] };
  const paths = files.map(({ path }) => path);
  const [snapshot, enclosureOf, ruleFiles] = await Promise.all([
    snapshotOf(root, { head, base, isOwnWork, overlay: new Map() }, keptOut),
    readEnclosures(root, files),
    ruleFilesAt(root, base, keptOut),
  ]);
  const rules = await readProjectRules(ruleFiles, paths, rulesForChange(config, change));
  const messages = commits.map(({ message }) => `- ${message.trim().replaceAll("\n", "\n  ")}`).join("\n");
  const specification = await specificationNote(project, featureOf(root, branch, head));
  return {
    snapshot,
    enclosureOf,
    governing: [...rules.notesFor(paths), ...specification],
    notes(sections, room) {
      const notes: Note[] = [
        { label: "The author's note", text: maskSecrets(authorsNote).text },
        { label: "Commit messages", text: messages },
        ...noteOfTransientFiles(change),
        ...specification,
      ];
      const clipped = notes.map((note) => ({ ...note, text: clipToTokens(note.text, room / 3) }));
      return [...rules.notesFor([...new Set(sections.map(({ file }) => file))]), ...clipped];
    },
    warnings: [rules, ...specification].flatMap(({ warnings = [] }) => warnings),
  };
}
