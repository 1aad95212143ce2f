export interface Timings {
  /** The wait before the first retry. It doubles with each. */
  backoffMs: number;
  /** Silence before the first token: a queue, a model being loaded, hidden reasoning. */
  firstTokenMs: number;
  /** Silence after it. */
  stallMs: number;
  /** Keep-alives that bring no text. */
  idleMs: number;
  /** One whole attempt, however lively. */
  attemptMs: number;
}

/** What a provider's `timeout_seconds` and `retry_wait_seconds` say. */
export interface TimingSettings {
  timeoutSeconds?: number;
  retryWaitSeconds?: number;
}

export const MINUTE = 60_000;
const ATTEMPT_MS = 45 * MINUTE;
const IDLE_TIMEOUTS = 15;

export function timingsOf({ timeoutSeconds, retryWaitSeconds = 0.5 }: TimingSettings, isLocal = false): Timings {
  const timeoutMs = timeoutSeconds && timeoutSeconds * 1000;
  const stallMs = timeoutMs ?? 3 * MINUTE;
  return {
    backoffMs: retryWaitSeconds * 1000,
    // A local server may keep a call waiting, in silence, until it has finished all the others.
    firstTokenMs: timeoutMs ?? (isLocal ? ATTEMPT_MS : 10 * MINUTE),
    stallMs,
    idleMs: IDLE_TIMEOUTS * stallMs,
    attemptMs: Math.max(ATTEMPT_MS, stallMs),
  };
}

export function duration(ms: number): string {
  return ms >= 2 * MINUTE ? `${Math.round(ms / MINUTE)} min` : `${Math.round(ms / 100) / 10} s`;
}
