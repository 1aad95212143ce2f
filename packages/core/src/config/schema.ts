import * as z from "zod/mini";
import { APIS } from "../models/http/api.js";
import { CHINESE_LEVELS, EFFORTS, LAST_ROUND, LEVELS } from "../terms.js";
import { gates } from "./gates.js";
import { flag, key, LIST, OBJECT, section, text } from "./keys.js";

const numeric = z.number("must be a number, without quotes");
const COUNT = "must be a whole number from 1 up, without quotes";
const count = z.int(COUNT).check(z.gte(1, COUNT));
const amount = numeric.check(z.gte(0, "must not be negative"));
const named = <T extends z.ZodMiniType>(type: T) => z.record(z.string(), type, OBJECT);

/** A provider gives these for all of its seats, and a seat may override them. */
const tuning = {
  context_tokens: key(count, "The model's context window. Default: the provider's or the catalogue's, else 128000."),
  max_tokens: key(
    count,
    "The most that one reply may take, reasoning included. Default: 32000 for a known model, else 16000.",
  ),
  effort: key(
    z.enum(EFFORTS, `must be one of ${EFFORTS.join(", ")}`),
    "How hard the model reasons. Default: medium at the level light, otherwise high.",
  ),
  temperature: key(amount, "Not sent unless it is set."),
  headers: key(named(text), "Extra request headers."),
  body: key(named(z.unknown()), "Extra fields of the request body. A null leaves a field out."),
  prices: key(
    section({ input: amount, output: amount, cached: z.optional(amount), cache_write: z.optional(amount) }),
    "Per million tokens. Default: the provider's or the catalogue's. A cache write costs 1.25 times the input unless cache_write is set.",
  ),
};

const TIMEOUT = "must be above 0 and 3600 at most: it is in seconds";

const provider = section({
  base_url: key(text, "The endpoint, with or without /v1."),
  api: key(z.enum(APIS, `must be one of ${APIS.join(", ")}`), "The wire format. Default: openai-chat."),
  api_key: key(text, "The key, or a reference to a variable or a file. A loopback endpoint needs none."),
  concurrency: key(count, "The most calls in flight to this provider. Default: eight for each seat."),
  timeout_seconds: key(
    numeric.check(z.gt(0, TIMEOUT), z.lte(3600, TIMEOUT)),
    "Silence after which a call is tried again. Default: 600 before the first token, then 180.",
  ),
  retry_wait_seconds: key(
    amount.check(z.lte(60, "must be 60 at most")),
    "The wait before the first retry, which doubles with each. Default: 0.5.",
  ),
  ...tuning,
});

const seatKeys = {
  provider: key(text, "A name under providers, `embedded`, or a provider of the host."),
  model: key(text, "The model's id at that provider. The three seats need three different models."),
  agent: key(text, "An OpenCode agent, whose provider and model this seat takes."),
  agent_name: key(text, "The older name of `agent`."),
  ...tuning,
};
const seat = section(seatKeys);

const seating = {
  providers: key(named(provider), "Endpoints, by a name of your choice."),
  experts: key(
    z.union(
      [
        section({ architecture: z.optional(seat), technical: z.optional(seat), feasibility: z.optional(seat) }),
        z.array(section({ role: text, ...seatKeys })),
      ],
      "must be an object with a key for each role, or a list of seats",
    ),
    "The three seats: architecture, technical and feasibility.",
  ),
};

const MOST_LOOKUPS = 100;
const LOOKUPS = `must be a whole number from 0 to ${MOST_LOOKUPS}, without quotes`;
const ROUNDS = `must be a whole number from 1 to ${LAST_ROUND}, without quotes`;
const THRESHOLD = "must be from 90 to 100: an approval takes all three seats";
const three = key(z.literal(3, "must be 3, without quotes: the panel has exactly three seats"), "Always 3.");

export const configSchema = section({
  $schema: key(text, "The path of this schema, for editors."),
  active_profile: key(text, "The profile to use when --profile names none."),
  profiles: key(named(section({ ...seating, num_experts: three })), "Panels, by a name of your choice."),
  ...seating,
  num_experts: three,
  consensus: key(
    section({
      threshold_percent: key(numeric.check(z.gte(90, THRESHOLD), z.lte(100, THRESHOLD)), "From 90 to 100."),
      max_review_rounds: key(z.int(ROUNDS).check(z.gte(1, ROUNDS), z.lte(LAST_ROUND, ROUNDS)), "Default: 5."),
      num_experts: three,
      distinct_models_required: key(flag, "No effect: the models must always differ."),
      cross_provider_required: key(flag, "No effect: one provider may serve all three seats."),
    }),
    "How the panel comes to a verdict.",
  ),
  ignore: key(z.array(text, LIST), "Globs of files that a code walkthrough leaves out, and that no seat can look up."),
  level: key(
    z.enum([...LEVELS, ...CHINESE_LEVELS], `must be one of ${LEVELS.join(", ")}`),
    "How much the seats may look up, when --level does not say. Default: by the size of the subject.",
  ),
  budget: key(
    count,
    "The most tokens that one run of a review may spend, when --budget does not say. Default: no limit.",
  ),
  lookups: key(
    z.int(LOOKUPS).check(z.gte(0, LOOKUPS), z.lte(MOST_LOOKUPS, LOOKUPS)),
    "The turns in which a seat may read and search the project; 0 turns that off. Default: 6, 10 or 14, by level.",
  ),
  rules: key(
    z.array(
      section({ paths: z.optional(z.array(text, LIST)), text }),
      'must be a list of { "paths": […], "text": "…" }',
    ),
    "Rules for the seats. One with paths is sent only beside the files that those globs match.",
  ),
  checks: key(z.array(text, LIST), "Your own commands, which must pass before a review of the checked-out code."),
  fix: key(flag, "Let the agent fix upheld blockers in its own work, and review again, without asking."),
  gates,
}).register(z.globalRegistry, { title: "xp-gate config" });

export type Settings = z.infer<typeof configSchema>;
export type ProviderSettings = z.infer<typeof provider>;
export type SeatSettings = z.infer<typeof seat>;
