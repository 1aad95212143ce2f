import * as z from "zod/mini";

const flag = z.optional(z.boolean());
const tokens = z.int().check(z.gte(1));
const price = z.number().check(z.gte(0));
const prices = z.object({ input: price, output: price, cached: z.optional(price), cache_write: z.optional(price) });

/** How one model at one endpoint departs from the usual request, and what the endpoint has told of it. */
export const dialectSchema = z.object({
  /** The strictest reply format that it takes, where that is not a schema. */
  format: z.optional(z.enum(["json_object", "text"])),
  /** It compiles the schema to a grammar. False once it has refused ours. */
  grammar: flag,
  limitName: z.optional(z.enum(["max_completion_tokens", "none"])),
  /** The largest output limit that it takes. */
  limitCap: z.optional(tokens),
  /** Its reasoning used up the seat's output limit `from`, and `to` was enough. */
  raisedLimit: z.optional(z.object({ from: tokens, to: tokens })),
  /** The context window, where it refuses a prompt and an output limit that together pass it. */
  window: z.optional(tokens),
  /** The context window that the server told when it was last asked. */
  toldWindow: z.optional(tokens),
  /** What the provider's list of models said of it. */
  listed: z.optional(z.object({ window: z.optional(tokens), prices: z.optional(prices) })),
  /** The names of the ways to ask for an effort that it refuses. */
  refusedEfforts: z.optional(z.array(z.string())),
  noTemperature: flag,
  noStreamOptions: flag,
  noStream: flag,
  noSystemRole: flag,
  /** It refuses a user message that follows another, or a tool's result. */
  joinsMessages: flag,
  noCacheMarks: flag,
  noParallelFlag: flag,
  /** It refuses to be sent the reasoning and other extra fields of its own turns. */
  plainTurns: flag,
  noEncryptedReasoning: flag,
  /** It refused a chat completion and pointed to the Responses API. False where that API proved to be missing. */
  needsResponses: flag,
  /** The API starts at the less likely of the two places that the base URL may mean. */
  otherRoot: flag,
});

export type Dialect = z.infer<typeof dialectSchema>;
