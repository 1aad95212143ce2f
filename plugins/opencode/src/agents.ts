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

/** Why the agents seat no panel, where the user has begun to give them models. */
export function panelFault(agents: Agents): string | undefined {
  const names = ROLES.map(agentName);
  if (panelOf(agents) || !names.some((name) => agents[name]?.model)) return undefined;
  const without = names.filter((name) => !choiceOf(agents[name]));
  const fault =
    without.length > 0 ? `gives no "provider/model" to ${without.join(", ")}` : "gives two of them one model";
  return `OpenCode's delphi-reviewer agents seat no panel, because opencode.json ${fault}. Give each a different model.`;
}
