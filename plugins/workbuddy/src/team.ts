import { join } from "node:path";
import { personaOf, ROLES, VERSION } from "@xp-gate/core";
import { agentFile, type Deployment, jsonFile } from "@xp-gate/host";

export const TEAM = {
  name: "delphi-review-team",
  description: "Three different models review a design, requirements or a push by the Delphi method.",
};

const LEAD = {
  id: `${TEAM.name}-team-lead`,
  name: { en: "Delphi lead", zh: "Delphi 主持人" },
  profession: { en: "Review facilitator", zh: "评审主持人" },
};

const MEMBERS = {
  architecture: {
    id: "delphi-arch-reviewer",
    model: "deepseek-v4.1-flash",
    name: { en: "Expert A", zh: "专家 A" },
    profession: { en: "Architecture reviewer", zh: "架构评审专家" },
  },
  technical: {
    id: "delphi-tech-reviewer",
    model: "glm-5.3-flash",
    name: { en: "Expert B", zh: "专家 B" },
    profession: { en: "Technical reviewer", zh: "技术评审专家" },
  },
  feasibility: {
    id: "delphi-feasibility-reviewer",
    model: "hy3",
    name: { en: "Expert C", zh: "专家 C" },
    profession: { en: "Feasibility reviewer", zh: "可行性评审专家" },
  },
};

const MEMBER_IDS = ROLES.map((role) => MEMBERS[role].id);

const LEAD_PROMPT = `You lead a Delphi review, and have no vote. Load the \`delphi-review\` skill and follow it: call the
\`delphi-review\` tool of the \`xp-gate\` MCP server once, with \`cwd\` set to the workspace, relay its markers and act on its
verdict. If the tool is not listed, search for it. If it is still absent, ask the user to trust \`xp-gate\` on the
connector page.

## A review by the members

WorkBuddy keeps no record of which model ran, so the members cannot be shown to be three different models. When the
tool has no panel, relay that, and offer a review by the members. If the user wants one, give the whole subject to
${MEMBER_IDS.map((id) => `\`${id}\``).join(", ")}, each alone, and list their findings under the line
\`[DelphiReview:WARNING] Unverified review by the team's members. It is never evidence.\`
Give no verdict, no round markers and no \`consensus_ratio\`, and write no file.`;

const QUICK_PROMPTS = [
  { en: "Review this design", zh: "评审这个设计" },
  { en: "Review the requirements", zh: "评审这个需求" },
  { en: "Run a code walkthrough before I push", zh: "推送前做一次代码走查" },
];

const MANIFEST = {
  ...TEAM,
  version: VERSION,
  author: { name: "xp-gate" },
  expertType: "team",
  agentName: LEAD.id,
  agents: [LEAD.id, ...MEMBER_IDS].map((id) => `./agents/${id}.md`),
  teamInfo: { leadAgent: LEAD.id, memberAgents: MEMBER_IDS },
  members: [
    { ...LEAD, role: "lead" },
    ...Object.values(MEMBERS).map(({ id, name, profession }) => ({ id, name, profession, role: "member" })),
  ],
  displayName: { en: "Delphi review team", zh: "Delphi 评审专家团" },
  profession: { en: "Design, requirements and code review", zh: "设计、需求与代码评审" },
  displayDescription: {
    en: TEAM.description,
    zh: "三个不同的模型按德尔菲法匿名评审设计、需求或待推送的代码，只有三方一致同意才会放行。",
  },
  tags: [
    { en: "Design review", zh: "设计评审" },
    { en: "Requirements review", zh: "需求评审" },
    { en: "Code walkthrough", zh: "代码走查" },
  ],
  quickPrompts: QUICK_PROMPTS,
  defaultInitPrompt: QUICK_PROMPTS[0],
};

/** The expert package. It may hold no hooks and no commands, and its agents no `tools`. */
export async function teamFiles(folder: string): Promise<Deployment[]> {
  const agents = join(folder, "agents");
  const description = "Leads a Delphi review: calls the review tool and relays its verdict.";
  const members = ROLES.map(async (role) => {
    const { id, name, profession, model } = MEMBERS[role];
    const { description, body } = await personaOf(role);
    const prompt = `${body.trim()}\n\nChange no file. Send your findings to the lead, and to no other member.`;
    return agentFile(agents, { name: id, description, displayName: name, profession, model }, prompt);
  });
  return [
    jsonFile(join(folder, ".codebuddy-plugin", "plugin.json"), MANIFEST),
    jsonFile(join(folder, "settings.json"), { agent: LEAD.id }),
    agentFile(agents, { name: LEAD.id, description, displayName: LEAD.name, profession: LEAD.profession }, LEAD_PROMPT),
    ...(await Promise.all(members)),
  ];
}
