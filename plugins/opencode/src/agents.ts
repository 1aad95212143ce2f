import { type ModelChoice, modelKey, ROLES, type Role } from "@xp-gate/core";

export type Agents = Record<string, { model?: unknown; disable?: unknown } | undefined>;

export const agentName = (role: Role) => `delphi-reviewer-${role}`;

function choiceOf(agent: Agents[string]): ModelChoice | undefined {
  if (typeof agent?.model !== "string" || agent.disable || /\$\{|^YOUR_/.test(agent.model)) return undefined;
  const [, provider, model] = /^([^/]+)\/(.+)$/.exec(agent.model.trim()) ?? [];
  return provider && model ? { provider, model } : undefined;
}

/** The panel that OpenCode's config seats, if it gives the three agents three different models. */
export function panelOf(agents: Agents): Record<Role, ModelChoice> | undefined {
  const [architecture, technical, feasibility] = ROLES.map((role) => choiceOf(agents[agentName(role)]));
  if (!architecture || !technical || !feasibility) return undefined;
  const panel = { architecture, technical, feasibility };
  return new Set(ROLES.map((role) => modelKey(panel[role].model))).size === ROLES.length ? panel : undefined;
}
