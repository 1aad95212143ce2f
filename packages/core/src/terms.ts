/** The words of the protocol, shared by every folder. This file imports nothing. */

export const ROLES = ["architecture", "technical", "feasibility"] as const;
export type Role = (typeof ROLES)[number];

export function perRole<T>(make: (role: Role) => T): Record<Role, T> {
  return Object.fromEntries(ROLES.map((role) => [role, make(role)])) as Record<Role, T>;
}

export const SEAT_LETTERS = { architecture: "A", technical: "B", feasibility: "C" } as const;

export const MODES = ["design", "code-walkthrough", "requirements", "acceptance"] as const;
export type Mode = (typeof MODES)[number];

export const DEFAULT_MODE: Mode = "design";

export const LEVELS = ["light", "standard", "complex"] as const;
export type Level = (typeof LEVELS)[number];

/** The same levels, in the same order. */
export const CHINESE_LEVELS = ["轻量", "标准", "复杂"] as const;

/** How hard a model reasons before it answers. */
export const EFFORTS = ["none", "low", "medium", "high", "max"] as const;
export type Effort = (typeof EFFORTS)[number];

/** The languages in which reports are written. */
export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

export const CHANNELS = ["external", "local"] as const;
export type Channel = (typeof CHANNELS)[number];

export const SEVERITIES = ["critical", "major", "minor"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const DECISIONS = ["false-positive", "accepted-risk"] as const;

export const STANCES = ["agree", "disagree", "resolved"] as const;
export type Stance = (typeof STANCES)[number];

export const SEAT_VERDICTS = ["APPROVED", "REQUEST_CHANGES", "REJECTED", "GAPS_FOUND"] as const;
export type SeatVerdict = (typeof SEAT_VERDICTS)[number];

export const VERDICTS = [
  "APPROVED",
  "PASS_WITH_CAVEATS",
  "REQUEST_CHANGES",
  "NO_CONSENSUS",
  "GAPS_FOUND",
  "PROCESS_BLOCK",
  "BLOCKED",
] as const;
export type Verdict = (typeof VERDICTS)[number];

export const LAST_ROUND = 5;

/** After this many rejections in a row, a piece of work goes to a person. */
export const MOST_REJECTIONS = 5;

/** How long one run of a review may last. */
export const TIME_LIMIT_MINUTES = 60;

/** Two model ids name the same model when their keys are equal. */
export function modelKey(id: string): string {
  return id.trim().toLowerCase();
}

/** The verdicts by which the panel sends a subject back, and which take an earlier approval back. */
export function isRejection(verdict: Verdict): boolean {
  return verdict === "REQUEST_CHANGES" || verdict === "NO_CONSENSUS" || verdict === "GAPS_FOUND";
}
