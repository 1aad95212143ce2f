import { CHINESE_LEVELS, DelphiInputError, LAST_ROUND, LEVELS, MODES, plainLine } from "@xp-gate/core";
import { Arguments } from "./parameters.js";

const LEVEL_NAMES = new Map<string, unknown>(CHINESE_LEVELS.map((name, at) => [name, LEVELS[at]]));

const EXPECTED: Record<string, string> = {
  maxRounds: `a whole number from 1 to ${LAST_ROUND}`,
  mode: `one of ${MODES.join(", ")}`,
  level: `one of ${LEVELS.join(", ")}`,
  files: "a list of paths",
  writeEvidence: "true or false",
  fix: "true or false",
  staged: "true or false",
  uncommitted: "true or false",
  pr: "the number of a pull or merge request",
};

function isBlank(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isBlank);
  return value === null || value === undefined || (typeof value === "string" && value.trim() === "");
}

function decoded(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The value that a model meant, where it sent it in another type. */
function meant(name: string, value: unknown): unknown {
  if (Array.isArray(value)) {
    const items = value.filter((item) => !isBlank(item));
    return name === "addressed" && items.every((item) => typeof item === "string") ? items.join("\n") : items;
  }
  if (typeof value !== "string" || name === "subject" || name === "addressed") return value;
  const text = value.trim();
  if (name === "files") return Array.isArray(decoded(text)) ? decoded(text) : [text];
  if (name === "pr") return decoded(text.replace(/^[#!]/, ""));
  if (["maxRounds", "writeEvidence", "fix", "staged", "uncommitted"].includes(name)) return decoded(text.toLowerCase());
  if (name === "mode" || name === "level") return LEVEL_NAMES.get(text) ?? text.toLowerCase();
  return text;
}

/** No host checks a call's arguments. A blank one counts as absent. */
export function checkArguments(sent: unknown): Arguments {
  if (!isBlank(sent) && (typeof sent !== "object" || Array.isArray(sent))) {
    throw new DelphiInputError('The arguments must be an object, such as {"subject": "docs/design.md"}.');
  }
  const given = Object.fromEntries(
    Object.entries(sent ?? {})
      .map(([name, value]) => [name, meant(name, value)] as const)
      .filter(([, value]) => !isBlank(value)),
  );
  const checked = Arguments.safeParse(given);
  if (checked.success) return checked.data;
  const faults = checked.error.issues.map((issue) => {
    if (issue.code === "unrecognized_keys") {
      const known = Object.keys(Arguments.shape).join(", ");
      return `There is no parameter ${plainLine(issue.keys.join(", "), 80)}. The parameters are ${known}.`;
    }
    const name = String(issue.path[0]);
    return `${name} must be ${EXPECTED[name] ?? "text"}, not ${plainLine(JSON.stringify(given[name]), 80)}.`;
  });
  throw new DelphiInputError([...new Set(faults)].join(" "));
}
