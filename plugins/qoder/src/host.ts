import { join } from "node:path";
import { commandFiles, guardEntry, type Host, SERVER, type Site, serverEntry, skillFiles, TOOL } from "@xp-gate/host";
import { agentFiles, checkModelFields } from "./agents.js";
import { checkSessionLogs } from "./session-logs.js";

const SELF_CHECK = `## In Qoder, with no panel

Qoder runs every subagent on the session's model, so its agents are no panel. When the tool says that none is
configured, relay that, and offer a self-check. If the user wants one, give the subject to \`delphi-architecture\`,
\`delphi-technical\` and \`delphi-feasibility\`, each alone, and list their findings under the line
\`[DelphiReview:WARNING] Self-check: one model's opinion, not a Delphi review. It is never evidence.\`
Give no verdict, no round markers and no \`consensus_ratio\`, and write no file.
`;

/** The IDE's names for the tools that write. */
const IDE_TOOLS = ["create_file", "search_replace", "edit_file", "delete_file"];

const homeOf = (site: Site) => site.env.QODER_CONFIG_DIR || join(site.home, ".qoder");

export const qoder: Host = {
  name: "qoder",
  title: "Qoder",
  program: "qodercli",
  withoutVariables: "The Qoder IDE",
  afterInit: "Restart Qoder.",
  homes: (site) => [homeOf(site)],

  // Loose files, because Qoder lists a plugin's skill only as /<plugin>:delphi-review.
  async deployments(site) {
    const folder = site.global ? homeOf(site) : join(site.root, ".qoder");
    const settings = join(folder, site.global ? "settings.json" : "settings.local.json");
    // The CLI withholds a variable that looks secret, unless the server's entry names it.
    const env = Object.fromEntries(site.variables.map((name) => [name, `\${${name}:-}`]));
    return [
      ...skillFiles(join(folder, "skills"), [`mcp__${SERVER}__${TOOL.name}`, "Read", "Grep", "Glob"], SELF_CHECK),
      ...commandFiles(join(folder, "commands"), ["requirements-review"]),
      ...(await agentFiles(join(folder, "agents"))),
      serverEntry(site, settings, site.variables.length > 0 ? { env } : {}),
      guardEntry(site, settings, IDE_TOOLS),
      // The IDE's own list of servers, which has no form for one project.
      ...(site.global ? [serverEntry(site, join(folder, "mcp.json"))] : []),
    ];
  },

  inspect: (site) =>
    [...new Set([homeOf(site), join(site.root, ".qoder")])].flatMap((folder) =>
      checkModelFields(join(folder, "agents")),
    ),
  history: (site) => checkSessionLogs(homeOf(site), site.root),
};
