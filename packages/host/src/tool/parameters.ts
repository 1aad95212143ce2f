import { LAST_ROUND, LEVELS, MODES } from "@xp-gate/core";
import * as z from "zod/mini";

/** OpenCode reads a description from the schema itself, where `zod/mini` does not put it. */
function parameter<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  const optional = Object.assign(z.optional(schema), { description });
  z.globalRegistry.add(optional, { description });
  return optional;
}

const shape = {
  subject: parameter(z.string(), "What to review: a file's path, or the whole text itself. Never a summary."),
  addressed: parameter(z.string(), "For a re-review: what you changed, or say in reply, for each finding (F1: …)."),
  maxRounds: parameter(z.int().check(z.gte(1), z.lte(LAST_ROUND)), `The most rounds to hold, from 1 to ${LAST_ROUND}.`),
  mode: parameter(
    z.enum(MODES),
    "design (default); code-walkthrough for the commits that a push would send, with no subject; requirements; or acceptance, for whether the approved design (or the spec in files) is built and tested.",
  ),
  files: parameter(z.array(z.string()), "The paths of the files to review together, in place of subject."),
  base: parameter(z.string(), "For code-walkthrough: the git ref to compare HEAD with. Default: what is not pushed."),
  staged: parameter(z.boolean(), "A code-walkthrough that takes in the staged work. It opens no gate."),
  uncommitted: parameter(
    z.boolean(),
    "A walkthrough or acceptance review that takes in all uncommitted work and new files: use it when you have just finished editing. Once that is committed, its walkthrough costs no call.",
  ),
  head: parameter(z.string(), "A code-walkthrough of this other branch or commit, which is not checked out."),
  pr: parameter(z.int().check(z.gte(1)), "A code-walkthrough of the pull or merge request with this number."),
  fix: parameter(
    z.boolean(),
    "Only if the user said --fix: you may fix upheld blockers in your own code without asking.",
  ),
  level: parameter(z.enum(LEVELS), "How much the seats may look up. Default: by the size of the subject."),
  context: parameter(z.string(), "The path of a file of background for the seats."),
  findings: parameter(z.string(), "For code-walkthrough: the path of a file with a linter's output."),
  reviewId: parameter(z.string(), "The id of an earlier review to carry on."),
  cwd: parameter(z.string(), "The project's folder. Default: the session's."),
  writeEvidence: parameter(z.boolean(), "Whether an approval writes the evidence that opens the gates. Default: true."),
};

export const Arguments = z.strictObject(shape);
export type Arguments = z.infer<typeof Arguments>;

/** The one tool of every host. */
export const TOOL = {
  name: "delphi-review",
  description:
    "Has three different models (architecture, technical, feasibility) review a design, requirements or a push by " +
    "the Delphi method, and returns their verdict and findings. Only their agreement writes the evidence that opens " +
    "the build and push gates. A review costs money and takes minutes: use it when the user asks for a Delphi, " +
    "design, architecture or requirements review or a code walkthrough, or when a gate asks for one, and not for a " +
    "casual review. If the call times out, call again with the same arguments: that joins the same review, and " +
    "nothing is paid for twice.",
  /** For a host that takes zod schemas. */
  shape,
  /** For a host that takes JSON Schema. */
  jsonSchema() {
    const { properties } = z.toJSONSchema(Arguments);
    return { type: "object" as const, properties: properties as Record<string, object> };
  },
};
