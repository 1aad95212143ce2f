import type { JsonSchema } from "../models/model.js";
import { SEVERITIES, STANCES } from "../terms.js";
import { JUDGEMENTS } from "./criteria.js";
import type { ModeRules } from "./types.js";

/**
 * The shapes that seats are asked to answer in. Each comes in two forms: a plain one that strict structured output
 * accepts, and a bounded one for a grammar, without which a small model repeats itself until its output runs out.
 * They only guide the model; what is accepted is decided by the readers, which take much more.
 */
interface Shapes {
  schema: JsonSchema;
  grammar: JsonSchema;
}

function object(properties: Record<string, JsonSchema>): JsonSchema {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

function oneOf(values: readonly (string | number)[]): JsonSchema {
  return { type: typeof values[0] === "number" ? "integer" : "string", enum: values };
}

interface Bounds {
  text(maxLength: number): JsonSchema;
  list(items: JsonSchema, maxItems: number): JsonSchema;
  isBounded: boolean;
}

function shapesOf(shape: (bounds: Bounds) => JsonSchema): Shapes {
  const form = (isBounded: boolean) =>
    shape({
      isBounded,
      text: (maxLength) => ({ type: "string", ...(isBounded && { maxLength }) }),
      list: (items, maxItems) => ({ type: "array", items, ...(isBounded && { maxItems }) }),
    });
  return { schema: form(false), grammar: form(true) };
}

export function answerShapes(rules: ModeRules, ballot: string[]): Shapes {
  return shapesOf(({ text, list, isBounded }) => {
    const stance = { reason: text(240), stance: oneOf(STANCES) };
    const prefixItems = ballot.map((id) => object({ id: { const: id }, ...stance }));
    const exactly = { minItems: ballot.length, maxItems: ballot.length };
    const finding = { quote: text(160), title: text(80), detail: text(320), fix: text(160), file: text(120) };
    // A small model is not asked for these: it would spend its reply on numbers and places that it makes up.
    const cited = list(object({ file: text(0), quote: text(0) }), 0);
    const proof: Record<string, JsonSchema> = isBounded ? {} : { line: { type: "integer" }, cites: cited };
    if (rules.isDiff && !isBounded) proof.replacement = text(0);
    // Evidence comes before judgement in every object, because a model writes its keys in this order.
    const lines = list(object({ file: text(120), quote: text(160) }), 3);
    const judgement = object({ id: text(40), code: lines, tests: lines, reason: text(240), status: oneOf(JUDGEMENTS) });
    return object({
      ...(rules.hasCriteria && { criteria: list(judgement, 40) }),
      ...(!isBounded && { positions: list(object({ id: text(0), ...stance, same_as: text(0) }), 0) }),
      ...(isBounded && ballot.length > 0 && { positions: { type: "array", prefixItems, ...exactly } }),
      findings: list(object({ ...finding, ...proof, severity: oneOf(SEVERITIES) }), ballot.length > 0 ? 2 : 4),
      summary: text(160),
      verdict: oneOf(["APPROVED", rules.refusal]),
      confidence: oneOf([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
    });
  });
}

export function specificationShapes(): Shapes {
  return shapesOf(({ text, list }) => {
    const criteria = list(object({ given: text(100), when: text(100), then: text(100) }), 2);
    const priority = oneOf(["high", "medium", "low"]);
    return object({
      name: text(60),
      requirements: list(object({ description: text(160), priority, acceptance_criteria: criteria }), 6),
      design_decisions: list(text(160), 5),
    });
  });
}
