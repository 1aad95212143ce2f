import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROLES, shippedPath } from "@xp-gate/core";
import { commandFiles, type Deployment, type Host, type Site, skillFiles, TOOL } from "@xp-gate/host";
import { parse } from "jsonc-parser";
import { type Agents, agentName, panelFault, panelOf, READING_TOOLS } from "./agents.js";

const configFolder = (site: Site) => join(site.env.XDG_CONFIG_HOME || join(site.home, ".config"), "opencode");

const deployFolder = (site: Site) => (site.global ? configFolder(site) : join(site.root, ".opencode"));

function loader(path: string, bundle: string): Deployment {
  const url = pathToFileURL(shippedPath("dist", bundle)).href;
  const content = `// Written by \`xp-gate init\`.\nexport { default } from ${JSON.stringify(url)};\n`;
  return { kind: "file", path, content, starts: "plugin" };
}

/** A file that OpenCode could not read either seats nobody. */
function agentsIn(path: string): Agents | undefined {
  try {
    const config = parse(readFileSync(path, "utf8"));
    // OpenCode 2 reads both spellings.
    return { ...config?.agent, ...config?.agents };
  } catch {
    return undefined;
  }
}

/** The three agents as OpenCode's JSON config files have them. A later file wins. */
function configuredAgents(site: Site): Agents {
  const inFolder = (folder?: string) => (folder ? [join(folder, "opencode.json"), join(folder, "opencode.jsonc")] : []);
  const agents: Agents = {};
  for (const path of [
    ...inFolder(configFolder(site)),
    site.env.OPENCODE_CONFIG,
    ...[site.root, join(site.root, ".opencode"), site.env.OPENCODE_CONFIG_DIR].flatMap(inFolder),
  ]) {
    const found = path ? agentsIn(path) : undefined;
    for (const name of ROLES.map(agentName)) agents[name] = { ...agents[name], ...found?.[name] };
  }
  return agents;
}

export const opencode: Host = {
  name: "opencode",
  title: "OpenCode",
  afterInit: "Restart OpenCode. Offline, start it with npm_config_offline=true, or it waits for the npm registry.",
  homes: (site) => [configFolder(site), join(site.home, ".opencode")],
  program: "opencode",
  tested: "~1.19.5 || ~2.2.5",

  deployments(site) {
    const folder = deployFolder(site);
    return [
      loader(join(folder, "plugins", "xp-gate.js"), "opencode-plugin.js"),
      // OpenCode 1 ignores folders here, and OpenCode 2's terminal looks nowhere else.
      loader(join(folder, "plugins", "xp-gate-toasts", "tui.js"), "opencode-toasts.js"),
      ...skillFiles(join(folder, "skills"), [TOOL.name, ...READING_TOOLS]),
      ...commandFiles(join(folder, "commands")),
    ];
  },

  inspect(site) {
    const text = panelFault(configuredAgents(site));
    return text ? [{ status: "warn", text }] : [];
  },

  ownPanel(site) {
    const panel = panelOf(configuredAgents(site));
    return panel && ROLES.map((role) => `${panel[role].provider}/${panel[role].model}`);
  },

  ownProviders: (site) => Object.values(panelOf(configuredAgents(site)) ?? {}).map(({ provider }) => provider),
};
