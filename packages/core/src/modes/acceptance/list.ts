import * as z from "zod/mini";
import type { Criterion } from "../../protocol/criteria.js";
import type { Specification } from "../../protocol/types.js";
import type { Store } from "../../store/folder.js";
import { fold } from "../../subject/fold.js";
import { maskSecrets } from "../../subject/secrets.js";
import type { Section, Subject } from "../../subject/subject.js";
import { digestOf } from "../../system/hash.js";
import { specificationYaml } from "../design/specification.js";
import { criteriaInMarkdown } from "./markdown-criteria.js";
import type { WrittenCriterion } from "./written-criterion.js";
import { criteriaInYaml } from "./yaml-criteria.js";

/** The list of criteria: those that the documents state, or else those that a seat has drawn up from them. */

type Placed = Pick<WrittenCriterion, "id" | "text" | "requirement"> & Pick<Criterion, "file" | "line" | "quote">;

/** Gives a name as it is the first time, and with a count after that. */
function uniqueNames(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    const count = (counts.get(fold(name)) ?? 0) + 1;
    counts.set(fold(name), count);
    return count > 1 ? `${name}#${count}` : name;
  };
}

function listOf(placed: Placed[]): Criterion[] {
  const [uniqueId, uniqueKey] = [uniqueNames(), uniqueNames()];
  return placed.map(({ id, text, requirement, file, line, quote }, at) => ({
    id: uniqueId(id ?? `AC-${at + 1}`),
    key: uniqueKey(digestOf(requirement, text).slice(0, 16)),
    text,
    requirement,
    file,
    line,
    quote,
    status: "unchecked",
    code: [],
    tests: [],
  }));
}

/** A section for each requirement, so that a question can show that one alone. */
function splitAt(section: Section, starts: number[]): Section[] {
  const lines = [...new Set([1, ...starts])].sort((a, b) => a - b);
  return lines.map((line, at) => {
    const own = section.lines.slice(line - 1, (lines[at + 1] ?? section.lines.length + 1) - 1);
    return { ...section, line, oldLine: line, lines: own, rawLines: own };
  });
}

export async function statedCriteria(documents: Section[]): Promise<{ criteria: Criterion[]; sections: Section[] }> {
  const placed: Placed[] = [];
  const sections: Section[] = [];
  for (const document of documents) {
    const { file, lines } = document;
    const inYaml = await criteriaInYaml(lines, file);
    const written = inYaml.length > 0 ? inYaml : criteriaInMarkdown(lines);
    for (const one of written) placed.push({ ...one, file, quote: lines.slice(one.line - 1, one.lastLine).join("\n") });
    const starts = written.map(({ requirementLine }) => requirementLine);
    sections.push(...splitAt(document, starts));
  }
  return { criteria: listOf(placed), sections };
}

/** From the `specification.yaml` that a seat wrote for these documents. */
export async function drawnCriteria(yaml: string, { sections }: Subject): Promise<Criterion[]> {
  const written = await criteriaInYaml(maskSecrets(yaml).text.split("\n"));
  return listOf(written.map((one) => ({ ...one, file: sections[0]?.file ?? "", line: null, quote: "" })));
}

const KeptList = z.object({ format: z.literal(1), yaml: z.string() });
const nameOf = ({ digest }: Subject) => `criteria/${digest}.json`;

/** What was drawn up for this very text before, whichever panel sat. */
export function keptList(store: Store, subject: Subject): string | undefined {
  return store.read(nameOf(subject), KeptList)?.yaml;
}

export async function keepList(store: Store, subject: Subject, specification: Specification): Promise<Criterion[]> {
  const paths = subject.files.map(({ path }) => path);
  const yaml = keptList(store, subject) ?? (await specificationYaml(specification, paths));
  const criteria = await drawnCriteria(yaml, subject);
  if (criteria.length > 0) store.write(nameOf(subject), `${JSON.stringify({ format: 1, yaml })}\n`);
  return criteria;
}
