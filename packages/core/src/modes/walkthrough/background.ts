import { type Config, type Terms, termsIn } from "../../config/config.js";
import type { Background } from "../../subject/background.js";
import type { Change } from "../../subject/change/change.js";
import { readEnclosures } from "../../subject/change/enclosures.js";
import { textsAt } from "../../subject/change/texts-at.js";
import { readProjectRules } from "../../subject/rules/project-rules.js";
import { ruleFilesAt } from "../../subject/rules/rule-files.js";
import { maskSecrets } from "../../subject/secrets.js";
import { type Hidden, snapshotOf } from "../../subject/snapshot/snapshot.js";
import type { Note } from "../../subject/subject.js";
import { CONFIG_FILE, projectPath } from "../../system/project.js";
import { clipToTokens } from "../../system/tokens.js";
import { specificationNote } from "../design/in-force.js";
import { featureOf } from "../documents/feature.js";
import type { Project } from "../mode.js";

/** A config that git tracks governs a change as it stood in the base. One that the change adds does not govern it. */
async function rulesAtBase(config: Config, { base, head }: Change): Promise<Terms["rules"]> {
  const path = config.path ? [projectPath(config.root, config.path)] : [];
  const [before, after] = await Promise.all([base, head].map((commit) => textsAt(config.root, commit, path)));
  const [file] = before?.values() ?? [];
  return file ? termsIn(file.text).rules : after?.size ? [] : config.rules;
}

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
  // A .env file that the change renames is no longer known for one by its name.
  const unmaskable = files.flatMap(({ path, wasEnvFile }) => (wasEnvFile ? path : []));
  // A change that takes a pattern out of the project's config does not open those files to its own review.
  const atBase = [...(await textsAt(root, base, [CONFIG_FILE])).values()].map(({ text }) => termsIn(text).ignore);
  const patterns = [...hidden.patterns, ...atBase];
  const keptOut = { ...hidden, patterns, paths: [...hidden.paths, ...unmaskable] };
  const paths = files.map(({ path }) => path);
  const [snapshot, enclosureOf, ruleFiles, configured] = await Promise.all([
    snapshotOf(root, { head, base, isOwnWork, overlay: new Map() }, keptOut),
    readEnclosures(root, files),
    ruleFilesAt(root, base, keptOut),
    rulesAtBase(config, change),
  ]);
  const rules = await readProjectRules(ruleFiles, paths, configured);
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
        ...specification,
      ];
      const clipped = notes.map((note) => ({ ...note, text: clipToTokens(note.text, room / 3) }));
      return [...rules.notesFor([...new Set(sections.map(({ file }) => file))]), ...clipped];
    },
    warnings: [rules, ...specification].flatMap(({ warnings = [] }) => warnings),
  };
}
