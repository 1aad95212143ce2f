import { existsSync, readFileSync } from "node:fs";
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
import lt from "semver/functions/lt.js";

const PLUGIN = {
  name: "xp-gate",
  version: VERSION,
  description: "Three different models review a design, requirements or a push by the Delphi method.",
  author: { name: "xp-gate" },
};

/** An older release ignores a hook's `args`, starts a bare Node, and lets the edit through. */
const HOOK_ARGS_SINCE = "2.1.139";

const homeOf = (site: Site) => site.env.CLAUDE_CONFIG_DIR || join(site.home, ".claude");
/** A plugin among the skills loads in place, with no marketplace and no entry in the user's settings. */
const pluginOf = (site: Site) => join(site.global ? homeOf(site) : join(site.root, ".claude"), "skills", PLUGIN.name);
const hooksOf = (site: Site) => join(pluginOf(site), "hooks", "hooks.json");

export const claudeCode: Host = {
  name: "claude-code",
  title: "Claude Code",
  program: "claude",
  tested: "~2.1.358",
  afterInit: "Restart Claude Code.",
  homes: (site) => [homeOf(site)],

  deployments(site) {
    const plugin = pluginOf(site);
    const skills = join(plugin, "skills");
    return [
      jsonFile(join(plugin, ".claude-plugin", "plugin.json"), PLUGIN),
      ...skillFiles(skills, [`mcp__plugin_${PLUGIN.name}_${SERVER}__${TOOL.name}`, "Read", "Grep", "Glob"]),
      commandAsSkill(skills, "requirements-review"),
      serverEntry(site, join(plugin, ".mcp.json")),
      guardEntry(site, hooksOf(site)),
    ].map((deployment) => ({ ...deployment, local: true }));
  },

  loadFault({ version }, site) {
    const hasArgs = existsSync(hooksOf(site)) && readFileSync(hooksOf(site), "utf8").includes('"args"');
    if (!hasArgs || !lt(version, HOOK_ARGS_SINCE)) return undefined;
    const text = `Claude Code ${version} cannot start the edit guard: a hook with args needs ${HOOK_ARGS_SINCE} or later.`;
    return { text, fix: "claude update" };
  },
};
