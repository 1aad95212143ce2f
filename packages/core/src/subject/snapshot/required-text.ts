import { type AST, RegExpParser } from "@eslint-community/regexpp";

/** A run of plain characters, or several such texts, of which a match holds all or any. */
export type RequiredText = string | { all: RequiredText[] } | { any: RequiredText[] };

const MOST_CHOICES = 30;

function ofAlternatives(alternatives: AST.Alternative[]): RequiredText | undefined {
  const needs = alternatives.map(({ elements }) => ofSequence(elements));
  if (needs.length > MOST_CHOICES || !needs.every((need) => need !== undefined)) return undefined;
  return needs.length === 1 ? needs[0] : { any: needs };
}

function ofElement(element: AST.Element): RequiredText | undefined {
  if (element.type === "Quantifier") return element.min > 0 ? ofElement(element.element) : undefined;
  const isGroup = element.type === "CapturingGroup" || element.type === "Group";
  return isGroup ? ofAlternatives(element.alternatives) : undefined;
}

function ofSequence(elements: AST.Element[]): RequiredText | undefined {
  const needs: RequiredText[] = [""];
  for (const element of elements) {
    const isPlain = element.type === "Character" && element.value >= 0x20;
    if (isPlain) needs.push(`${needs.pop()}${String.fromCharCode(element.value)}`);
    else needs.push(ofElement(element) ?? "", "");
  }
  // One character is in nearly every file, so it would narrow nothing.
  const all = needs.filter((need) => typeof need !== "string" || need.length > 1);
  return all.length > 1 ? { all } : all[0];
}

/** The text that every line which matches this regular expression must hold. Undefined when there is none. */
export function requiredText(source: string): RequiredText | undefined {
  return ofAlternatives(new RegExpParser().parsePattern(source).alternatives);
}

export function holds(text: string, need: RequiredText, isLowerCase: boolean): boolean {
  if (typeof need === "string") return text.includes(isLowerCase ? need.toLowerCase() : need);
  return "all" in need
    ? need.all.every((one) => holds(text, one, isLowerCase))
    : need.any.some((one) => holds(text, one, isLowerCase));
}

/** The text as arguments of `git grep -E`. A file may have any encoding, so beyond ASCII any such byte will do. */
export function grepArguments(need: RequiredText): string[] {
  if (typeof need === "string") {
    const longest = need.split(/[^ -~]+/).sort((a, b) => b.length - a.length)[0] ?? "";
    return ["-e", longest.length > 1 ? longest.replace(/[\\^$.*+?()[{|]/g, "\\$&") : "[^[:print:][:space:]]"];
  }
  const [word, parts] = "all" in need ? ["--and", need.all] : ["--or", need.any];
  return ["(", ...parts.flatMap((part, at) => [...(at > 0 ? [word] : []), ...grepArguments(part)]), ")"];
}
