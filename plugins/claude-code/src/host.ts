import { join } from "node:path";
import { VERSION } from "@xp-gate/core";
import {
  commandAsSkill,
  guardEntry,
  type Host,
  jsonFile,
  SERVER,
  type Site,
  serverEntry,
  skillFiles,
  TOOL,
} from "@xp-gate/host";

const PLUGIN = {
  name: "xp-gate",
  version: VERSION,
  description: "Three different models review a design, requirements or a push by the Delphi method.",
  author: { name: "xp-gate" },
};

const homeOf = (site: Site) => site.env.CLAUDE_CONFIG_DIR || join(site.home, ".claude");

export const claudeCode: Host = {
  name: "claude-code",
  title: "Claude Code",
  program: "claude",
  afterInit: "Restart Claude Code.",
  homes: (site) => [homeOf(site)],

  deployments(site) {
    // A plugin among the skills loads in place, with no marketplace and no entry in the user's settings.
    const plugin = join(site.global ? homeOf(site) : join(site.root, ".claude"), "skills", PLUGIN.name);
    const skills = join(plugin, "skills");
    return [
      jsonFile(join(plugin, ".claude-plugin", "plugin.json"), PLUGIN),
      ...skillFiles(skills, [`mcp__plugin_${PLUGIN.name}_${SERVER}__${TOOL.name}`, "Read", "Grep", "Glob"]),
      commandAsSkill(skills, "requirements-review"),
      serverEntry(site, join(plugin, ".mcp.json")),
      guardEntry(site, join(plugin, "hooks", "hooks.json")),
    ].map((deployment) => ({ ...deployment, local: true }));
  },
};
