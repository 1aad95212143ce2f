import { type ModelChoice, modelKey, ROLES, type Role } from "@xp-gate/core";

/** OpenCode 1 writes `disable`, and 2 `disabled`. */
export type Agents = Record<
  string,
  { model?: unknown; variant?: unknown; disable?: unknown; disabled?: unknown } | undefined
>;

export const agentName = (role: Role) => `delphi-reviewer-${role}`;

/** The tools of OpenCode's that a reviewer has when the user mentions it. As a seat it has none of them. */
export const READING_TOOLS = ["read", "grep", "glob"];

/** A model is "provider/model". OpenCode 2 also takes "provider/model#variant", and an object. */
function nameOf(model: unknown): string {
  if (typeof model === "string") return model.trim().replace(/#.*/, "");
  const { providerID, id, model: name = id } = Object(model);
  return providerID && name ? `${providerID}/${name}` : "";
}

function choiceOf(agent: Agents[string]): ModelChoice | undefined {
  const name = nameOf(agent?.model);
  if (agent?.disable || agent?.disabled || /\$\{|^YOUR_/.test(name)) return undefined;
  const [, provider, model] = /^([^/]+)\/(.+)$/.exec(name) ?? [];
  return provider && model ? { provider, model } : undefined;
}

/** The panel that OpenCode's config seats, if it gives the three agents three different models. */
export function panelOf(agents: Agents): Record<Role, ModelChoice> | undefined {
  const [architecture, technical, feasibility] = ROLES.map((role) => choiceOf(agents[agentName(role)]));
  if (!architecture || !technical || !feasibility) return undefined;
  const panel = { architecture, technical, feasibility };
  return new Set(ROLES.map((role) => modelKey(panel[role].model))).size === ROLES.length ? panel : undefined;
}

/** Why the agents seat no panel, where the user has begun to give them models. */
export function panelFault(agents: Agents): string | undefined {
  const names = ROLES.map(agentName);
  if (panelOf(agents) || !names.some((name) => agents[name]?.model)) return undefined;
  const without = names.filter((name) => !choiceOf(agents[name]));
  const fault =
    without.length > 0 ? `gives no "provider/model" to ${without.join(", ")}` : "gives two of them one model";
  return `OpenCode's delphi-reviewer agents seat no panel, because opencode.json ${fault}. Give each a different model.`;
}
