import { DelphiInputError } from "../errors.js";
import { RULES, readsCommits } from "../modes/rules.js";
import type { ReviewRequest } from "../request.js";
import { CHINESE_LEVELS, LAST_ROUND, LEVELS, type Level, MODES, type Mode } from "../terms.js";

export type CheckedRequest = Omit<ReviewRequest, "level"> & { level?: Level };

const TEXTS = ["text", "addressed", "base", "head", "config", "profile", "baseUrl", "reviewId", "cwd"];

function refusal(flag: string, value: unknown, wanted: string): DelphiInputError {
  return new DelphiInputError(`${flag} is ${JSON.stringify(String(value))}. It must be ${wanted}.`);
}

function oneOf<T extends string>(flag: string, value: unknown, known: readonly T[], aliases: readonly string[] = []) {
  if (value === undefined) return undefined;
  const word = String(value).trim().toLowerCase();
  const found = known.find((name, at) => word === name || word === aliases[at]);
  if (found) return found;
  throw refusal(flag, value, `one of ${[...known, ...aliases].join(", ")}`);
}

function countOf(flag: string, value: unknown, most: number, wanted: string): number | undefined {
  if (value === undefined) return undefined;
  if (Number.isInteger(Number(value)) && Number(value) >= 1 && Number(value) <= most) return Number(value);
  throw refusal(flag, value, `a whole number ${wanted}`);
}

const TARGETS = ["staged", "uncommitted", "head", "pr"] as const;
const targetsIn = (request: ReviewRequest) => TARGETS.filter((name) => (request[name] ?? false) !== false);

/** Whether a request says what a walkthrough is of, and so asks for one. */
export const hasTarget = (request: ReviewRequest): boolean => targetsIn(request).length > 0;

function modeOf(request: ReviewRequest): Mode | undefined {
  const mode = oneOf("--mode", request.mode, MODES);
  const [target, another] = targetsIn(request);
  const hasSubject = request.text || request.files?.length || request.reviewId;
  // With nothing else to go by, a request to fix is about the code that the agent has written.
  if (!target) return mode ?? (request.fix && !hasSubject ? "code-walkthrough" : undefined);
  if (another) throw new DelphiInputError(`--${target} and --${another} each say what to review. Give one of them.`);
  if (request.head?.trim() === "") throw refusal("--head", request.head, "a branch, a tag or a commit id");
  if (!mode || readsCommits(RULES[mode])) return mode ?? "code-walkthrough";
  throw new DelphiInputError(`--${target} is for a code walkthrough, not for --mode ${mode}. Leave one of them out.`);
}

/** Flags, tool parameters and a program's arguments all pass through here, so none of them is taken on trust. */
export function checkRequest(request: ReviewRequest): CheckedRequest {
  const isText = (value: unknown) => typeof value === "string";
  for (const [name, value] of Object.entries(request)) {
    if (value === undefined) continue;
    if (TEXTS.includes(name) && !isText(value)) throw refusal(name, value, "a string");
    if (["staged", "uncommitted", "fix"].includes(name) && typeof value !== "boolean") {
      throw refusal(name, value, "true or false");
    }
    const isList = Array.isArray(value) && value.every(isText);
    if ((name === "context" || name === "findings") && !isList && !isText(value)) {
      throw refusal(name, value, "a string, or a list of strings");
    }
    if ((name === "files" || name === "models") && !isList) throw refusal(name, value, "a list of strings");
  }
  if (request.fresh && request.reviewId) {
    throw new DelphiInputError("--fresh starts over, and --continue carries on. Give one of them.");
  }
  if (request.trial && request.reviewId) {
    throw new DelphiInputError("--trial carries on no real review. Leave --trial or --continue out.");
  }
  return {
    ...request,
    mode: modeOf(request),
    pr: countOf("--pr", request.pr?.toString().replace(/^[#!]/, ""), Number.MAX_SAFE_INTEGER, "such as 42"),
    level: oneOf("--level", request.level, LEVELS, CHINESE_LEVELS),
    maxRounds: countOf("--max-rounds", request.maxRounds, LAST_ROUND, `from 1 to ${LAST_ROUND}`),
    budget: countOf("--budget", request.budget, Number.MAX_SAFE_INTEGER, "of tokens, such as 200000"),
  };
}
