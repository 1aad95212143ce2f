import { expect, test, vi } from "vitest";
import { PassingFault } from "./faults.js";
import { withRetries } from "./retry.js";
import { timingsOf } from "./timings.js";

const clock = vi.hoisted(() => ({ ms: 0 }));
vi.mock("node:timers/promises", () => ({ setTimeout: async (ms) => (clock.ms += ms) }));

test.each(["RATE_LIMIT", "OVERLOADED"])(
  "%s with no Retry-After is waited out for a minute and a half",
  async (code) => {
    clock.ms = 0;
    const attempt = async () => {
      if (clock.ms < 90_000) throw new PassingFault(code, "Busy.");
      return "answer" as never;
    };
    expect(await withRetries(attempt, timingsOf({}))({} as never, { signal: new AbortController().signal })).toBe(
      "answer",
    );
  },
);
