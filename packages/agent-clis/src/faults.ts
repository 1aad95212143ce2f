import { CONTEXT_OVERFLOW, PassingFault, SeatError, withoutKeys } from "@xp-gate/core";
import type { AgentCli, Failure } from "./agent-cli.js";

const CHANGE_SEAT = "seat another model with `xp-gate init --global --panel`";

const quoted = (words: string) => withoutKeys(words).replace(/\.$/, "");

/** Each way in which a CLI cannot hold its seat, with the fix. */
export const cliFault = {
  missing: ({ title, program, commands }: AgentCli) =>
    new SeatError(
      "CLI_MISSING",
      `${title} is not installed: there is no \`${program}\` on PATH. Run \`${commands.install}\`, or ${CHANGE_SEAT}.`,
    ),
  unsupported: ({ title, versions, commands }: AgentCli, version: string) =>
    new SeatError(
      "CLI_VERSION",
      `${title} ${version} cannot take a seat, which needs version ${versions}. Run \`${commands.install}\`.`,
    ),
  loggedOut: ({ title, commands }: AgentCli) =>
    new SeatError(
      "AUTH",
      `${title} is not logged in, or its login has expired. Run \`${commands.login}\`. A key in the environment is never passed on to it.`,
    ),
  unknownModel: ({ title }: AgentCli, model: string, offered: string[]) =>
    new SeatError(
      "UNKNOWN_MODEL",
      `${title} offers no model "${model}" on this login. Name another, such as ${offered.slice(0, 8).join(", ")}.`,
    ),
  foreignTools: ({ title }: AgentCli, names: string[]) =>
    new SeatError(
      "CLI_TOOLS",
      `${title} gave the seat tools that are not ours (${quoted(names.join(", "))}), so it was stopped: they could read what is masked or ignored. Update xp-gate, or ${CHANGE_SEAT}.`,
    ),
  broken: ({ title, program }: AgentCli, cause: string) =>
    new SeatError(
      "CLI_FAILED",
      `${title} failed: ${quoted(cause)}. Check that \`${program}\` answers in a terminal, and run the review again.`,
    ),
};

/** A time of day as the user's clock shows it. */
export function resetsAt(epochSeconds: number): string {
  const format = { dateStyle: "medium", timeStyle: "long" } as const;
  return `on ${new Date(epochSeconds * 1000).toLocaleString("en-GB", format)}`;
}

/** A failure that a CLI has reported. It has made its own retries by then, except that not every CLI waits out a rate limit. */
export function faultOf(cli: AgentCli, { message, status, planLimit }: Failure): SeatError {
  if (planLimit) {
    const when = planLimit.resets ? `It resets ${quoted(planLimit.resets)}` : "It did not say when that resets";
    const fix = `Run the review again then, which repeats no finished turn, or ${CHANGE_SEAT}`;
    return new SeatError("PLAN_LIMIT", `${cli.title} has reached its plan's limit. ${when}. ${fix}.`);
  }
  if (status === 401) return cliFault.loggedOut(cli);
  if (/prompt is too long|context (?:window|length)|ContextOverflow|input exceeds/i.test(message)) {
    return new SeatError(CONTEXT_OVERFLOW, `${cli.title} found the prompt too long.`);
  }
  if (status !== 429) return cliFault.broken(cli, message);
  return new PassingFault("RATE_LIMIT", `${cli.title} was throttled: ${quoted(message)}.`, undefined, "Try later.");
}
