/** The prompt does not fit. The review then splits the subject further and asks again. */
export const CONTEXT_OVERFLOW = "CONTEXT_OVERFLOW";
/** The model or its server takes no tools. The seat then reviews from the prompt alone. */
export const NO_TOOLS = "NO_TOOLS";

/** A seat gave no answer. The message says what happened and what to do, and holds no key. */
export class SeatError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** A fault that may be gone at the next attempt. */
export class PassingFault extends SeatError {
  /** What the provider asked to wait. */
  readonly waitMs: number | undefined;
  /** What to tell the user if it does not pass, where the advice for an endpoint in the config would not fit. */
  readonly fix: string | undefined;

  constructor(code: string, message: string, waitMs?: number, fix?: string) {
    super(code, message);
    this.waitMs = waitMs;
    this.fix = fix;
  }
}

/** The faults that stay until the user changes a key, a setting, an account or the machine. */
const LASTING = new Set([
  ...["AUTH", "CODING_PLAN", "NO_CREDIT", "BUDGET_EXCEEDED", "NOT_FOUND", "UNKNOWN_MODEL", "SHARED_MODEL"],
  ...[CONTEXT_OVERFLOW, "REASONING_EXHAUSTED", "BAD_REQUEST", "CONTENT_FILTER", "REDIRECT", "PROXY", "TLS"],
  ...["STORAGE_FAILED", "MODEL_CACHE", "MODEL_CONVERT"],
  ...["CLI_MISSING", "CLI_VERSION", "CLI_TOOLS", "PLAN_LIMIT"],
]);

export function isLasting(code: string | undefined): boolean {
  return code !== undefined && LASTING.has(code);
}

export function hasCode(error: unknown, code: string): error is SeatError {
  return error instanceof SeatError && error.code === code;
}

export function cancelled(): SeatError {
  return new SeatError("CANCELLED", "The review was stopped before it finished.");
}

/** The end of the advice for a provider that is exhausted. No model ever stands in by itself. */
export const CHANGE_THE_SEAT = "seat another model with `xp-gate init --global --panel`.";
