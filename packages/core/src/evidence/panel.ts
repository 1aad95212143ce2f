import { pairThatIs, versionWarnings } from "../models/same-model.js";
import { ROLES } from "../terms.js";
import { Refusal } from "./gate.js";
import type { Experts } from "./schema.js";

/** Refuses unless there are three seats on three different models, both as requested and as answered. Returns warnings. */
export function checkPanel(file: string, experts: Experts): string[] {
  if (experts.length !== ROLES.length) throw new Refusal(`${file} has ${experts.length} expert records, not three`);
  const empty = ROLES.find((role) => !experts.some((expert) => expert.role === role));
  if (empty) throw new Refusal(`${file} has no record for the ${empty} seat`);
  const seats = experts.map((expert) => ({ asked: expert.requested_model, answered: expert.resolved_model }));
  const [one, other] = pairThatIs("same", seats) ?? [];
  if (one && other) {
    const isAsked = pairThatIs(
      "same",
      [one, other].map(({ asked }) => ({ asked, answered: null })),
    );
    const shared = isAsked ? `requested_model ${one.asked}` : `resolved_model ${one.answered ?? one.asked}`;
    throw new Refusal(`In ${file}, two seats share the ${shared}`);
  }
  const unverified = experts
    .filter((expert) => expert.resolved_model === null)
    .map((expert) => `The provider did not say which model answered for the ${expert.role} seat.`);
  return [...unverified, ...versionWarnings(seats)];
}
