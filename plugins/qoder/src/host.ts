import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Check,
  commandFiles,
  guardEntry,
  guardLine,
  type Host,
  SERVER,
  type Site,
  serverEntry,
  skillFiles,
  TOOL,
} from "@xp-gate/host";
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
const folderOf = (site: Site) => (site.global ? homeOf(site) : join(site.root, ".qoder"));
const settingsOf = (site: Site) => join(folderOf(site), site.global ? "settings.json" : "settings.local.json");
const inBothScopes = (site: Site) => [true, false].map((global) => ({ ...site, global }));

/** The global entry names the variables of the user's own config, and not those of a project's. */
function checkNamedVariables(site: Site): Check[] {
  const settings = inBothScopes(site)
    .map(settingsOf)
    .filter((path) => existsSync(path));
  const written = settings.map((path) => readFileSync(path, "utf8")).join("\n");
  const withheld = site.variables.filter((name) => !written.includes(`"${name}"`));
  if (withheld.length === 0) return [];
  const text = `The Qoder CLI may withhold ${withheld.join(" and ")}: the server's entry does not name it.`;
  return [{ status: "warn", text, fix: "xp-gate init --host qoder" }];
}

export const qoder: Host = {
  name: "qoder",
  title: "Qoder",
  program: "qodercli",
  tested: "~1.1.112",
  withoutVariables: "The Qoder IDE",
  afterInit: "Restart Qoder.",
  homes: (site) => [homeOf(site)],

  // Loose files, because Qoder lists a plugin's skill only as /<plugin>:delphi-review.
  async deployments(site) {
    const folder = folderOf(site);
    const settings = settingsOf(site);
    // The CLI withholds a variable that looks secret, unless the server's entry names it.
    const env = Object.fromEntries(site.variables.map((name) => [name, `\${${name}:-}`]));
    return [
      ...skillFiles(join(folder, "skills"), [`mcp__${SERVER}__${TOOL.name}`, "Read", "Grep", "Glob"], SELF_CHECK),
      ...commandFiles(join(folder, "commands"), ["requirements-review"]),
      ...(await agentFiles(join(folder, "agents"))),
      serverEntry(site, settings, env),
      // The IDE reads the same file, and only the CLI is known to take `args`. So each has a guard for its own tools.
      guardLine(site, settings, IDE_TOOLS),
      { ...guardEntry(site, settings), marks: ["xp-gate", '"pre-tool-use"'] },
      // The IDE's own list of servers, which has no form for one project.
      ...(site.global ? [serverEntry(site, join(folder, "mcp.json"))] : []),
    ];
  },

  inspect: (site) => [
    ...[...new Set(inBothScopes(site).map(folderOf))].flatMap((folder) => checkModelFields(join(folder, "agents"))),
    ...checkNamedVariables(site),
  ],
  history: (site) => checkSessionLogs(homeOf(site), site.root),
};
