import { DelphiInputError } from "../../errors.js";
import { isObject } from "../../json.js";
import { textIn } from "../../protocol/answer.js";
import { plainLine } from "../../system/plain.js";
import type { WrittenCriterion } from "./written-criterion.js";

function sentenceOf(value: unknown): string {
  if (!isObject(value)) return textIn(value);
  const steps = ["given", "when", "then"].flatMap((step) =>
    textIn(value[step]) ? `${step.toUpperCase()} ${textIn(value[step])}` : [],
  );
  return steps.join(" ") || textIn(value.description ?? value.text);
}

/** Reads a `specification.yaml`. A requirement with no criteria is one itself. Any other text has none. */
export async function criteriaInYaml(lines: string[], file = ""): Promise<WrittenCriterion[]> {
  if (!lines.some((line) => /^\s*"?requirements"?:/.test(line))) return [];
  const { LineCounter, isMap, isNode, isSeq, parseDocument } = (await import("yaml")).default;
  const lineCounter = new LineCounter();
  const document = parseDocument(lines.join("\n"), { lineCounter });
  const [error] = document.errors;
  if (error && !/\.ya?ml$/i.test(file)) return [];
  if (error) {
    const fault = plainLine(error.message.split("\n")[0] ?? "", 200).replace(/:$/, "");
    throw new DelphiInputError(`${file} is not valid YAML, so its criteria cannot be read: ${fault}. Mend that line.`);
  }
  const itemsOf = (list: unknown) => (isSeq(list) ? list.items.filter(isNode) : []);
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;
  const requirements = document.getIn(["specification", "requirements"]) ?? document.getIn(["requirements"]);
  return itemsOf(requirements).flatMap((requirement) => {
    const own = itemsOf(isMap(requirement) && requirement.get("acceptance_criteria"));
    const name = sentenceOf(requirement.toJS(document));
    return (own.length > 0 ? own : [requirement]).map((node) => {
      const value: unknown = node.toJS(document);
      return {
        id: (isObject(value) && textIn(value.id)) || undefined,
        text: sentenceOf(value) || textIn(value),
        requirement: name,
        requirementLine: lineAt(requirement.range?.[0]),
        line: lineAt(node.range?.[0]),
        lastLine: lineAt((node.range?.[1] ?? 1) - 1),
      };
    });
  });
}
