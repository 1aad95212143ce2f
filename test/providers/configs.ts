import { scratchProject } from "../support/project.js";
import { panelOf } from "./seat.js";

// The tests that use these only seat a panel, which makes no call.
export const LOCAL = "http://localhost:11434/v1";
export const REMOTE = "https://api.example.test/v1";

export const PROVIDERS = { p: { base_url: LOCAL } };

export const seatsOn = (provider, [a, b, c] = ["a", "b", "c"]) => ({
  architecture: { provider, model: a },
  technical: { provider, model: b },
  feasibility: { provider, model: c },
});

export const PLAIN = { providers: PROVIDERS, experts: seatsOn("p") };

export const AGENT_SEATS = Object.fromEntries(
  Object.keys(PLAIN.experts).map((role) => [role, { agent: `delphi-reviewer-${role}` }]),
);

/** An opencode.json that gives the three agents the models a, b and c of its provider `oc`. */
export const openCodeWith = (options) => ({
  provider: { oc: { options } },
  agent: Object.fromEntries(
    Object.entries(PLAIN.experts).map(([role, { model }]) => [`delphi-reviewer-${role}`, { model: `oc/${model}` }]),
  ),
});

export const USER_CONFIG = "../home/.config/xp-gate/.delphi-config.json";

/** A folder with this config, unless it is undefined, and these other files. */
export function projectWith(config, files = {}) {
  const project = scratchProject({ git: false });
  if (config !== undefined) project.write(".delphi-config.json", config);
  for (const [path, content] of Object.entries(files)) project.write(path, content);
  return project;
}

/** `model endpoint` for each seat. */
export async function lineup(project, request = {}, options = {}) {
  const { seats } = await panelOf(project, request, options);
  return seats.map(({ model, endpoint }) => `${model} ${endpoint}`);
}

export const allAt = (endpoint, models = ["a", "b", "c"]) => models.map((model) => `${model} ${endpoint}`);
