import { parse } from "node:path";
import type { Specification } from "../../protocol/types.js";

/** Words that name the kind of document and not its module. */
const GENERIC = /^(AN|THE|OF|FOR|DESIGN|SPEC|SPECIFICATION|PLAN|DOC|README|REQ|AC)$/;

/** Ids are matched as `[A-Z]+`, so a name with no Latin word, such as a Chinese one, is skipped for the next one. */
function moduleWord(names: string[]): string {
  const wordsOf = (name: string) =>
    name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toUpperCase()
      .match(/[A-Z]{2,}/g);
  const word = names.flatMap((name) => wordsOf(name) ?? []).find((candidate) => !GENERIC.test(candidate));
  return word?.slice(0, 16) ?? "CORE";
}

const numbered = (at: number, digits: number) => String(at + 1).padStart(digits, "0");

/**
 * What is left to escape inside double quotes: characters that YAML 1.1 reads as line breaks or refuses, and the
 * hyphen of anything that a line-based search would count as one of the file's own ids.
 */
const UNSAFE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|(?<=REQ|AC|DD)-(?=[A-Z0-9])/g;

/** `specification.yaml`. The ids are assigned here, and a model's every word is one double-quoted line. */
export async function specificationYaml(specification: Specification, paths: string[]): Promise<string> {
  const { Scalar, stringify } = (await import("yaml")).default;
  const text = (value: string) => Object.assign(new Scalar(value.toWellFormed()), { type: Scalar.QUOTE_DOUBLE });
  const word = moduleWord([specification.name, ...paths.map((path) => parse(path).name)]);
  const requirements = specification.requirements.map(({ description, priority, acceptance_criteria }, at) => ({
    id: `REQ-${word}-${numbered(at, 3)}`,
    description: text(description),
    priority: text(priority),
    acceptance_criteria: acceptance_criteria.map(({ given, when, then }, place) => ({
      id: `AC-${word}-${numbered(at, 3)}-${numbered(place, 2)}`,
      given: text(given),
      when: text(when),
      then: text(then),
    })),
  }));
  const content = {
    id: `SPEC-${word}-001`,
    name: text(specification.name),
    version: text("1.0.0"),
    requirements,
    design_decisions: specification.design_decisions.map(text),
  };
  const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return stringify({ specification: content }, { lineWidth: 0, doubleQuotedAsJSON: true }).replace(
    /"[^\n]*/g,
    (quoted) => quoted.replace(UNSAFE, escaped),
  );
}
