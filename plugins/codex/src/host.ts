import { join } from "node:path";
import { messageOf, plainLine } from "@xp-gate/core";
import { commandAsSkill, guardLine, type Host, SERVER, type Site, serverLaunch, skillFiles } from "@xp-gate/host";
import { listHooks } from "./hooks.js";

/** Codex gives a tool five minutes unless told otherwise. */
const TOOL_TIMEOUT_SECONDS = 4 * 3600;

/** Codex passes a server little but HOME and PATH. These say where logins and settings are, and how to reach a provider or a forge. */
const PASSED_ON = [
  ...["CODEX_HOME", "CLAUDE_CONFIG_DIR", "XDG_DATA_HOME", "XDG_CACHE_HOME"],
  ...["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "https_proxy", "http_proxy", "no_proxy"],
  ...["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "CODEX_CA_CERTIFICATE"],
  ...["GH_HOST", "GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"],
  ...["GITLAB", "GITEA", "FORGEJO"].flatMap((forge) => [`${forge}_HOST`, `${forge}_TOKEN`]),
];

const TRUST = "Start codex, type /hooks, and trust xp-gate's PreToolUse hook.";

const homeOf = (site: Site) => site.env.CODEX_HOME || join(site.home, ".codex");
const folderOf = (site: Site) => (site.global ? homeOf(site) : join(site.root, ".codex"));

export const codex: Host = {
  name: "codex",
  title: "Codex",
  program: "codex",
  tested: "~0.177.4",
  afterInit: `${TRUST} There the skill is $delphi-review.`,
  homes: (site) => [homeOf(site)],

  deployments(site) {
    const skills = join(site.global ? site.home : site.root, ".agents", "skills");
    const server = {
      ...serverLaunch(site),
      env_vars: [...new Set([...site.variables, ...PASSED_ON])],
      tool_timeout_sec: TOOL_TIMEOUT_SECONDS,
      // As the skill's allowed-tools does in the other hosts.
      default_tools_approval_mode: "approve",
    };
    const config = join(folderOf(site), "config.toml");
    return [
      ...skillFiles(skills),
      commandAsSkill(skills, "requirements-review"),
      { kind: "toml-table", path: config, key: ["mcp_servers", SERVER], value: server, starts: "server" },
      guardLine(site, join(folderOf(site), "hooks.json"), ["apply_patch"]),
    ];
  },

  // Codex skips a hook in silence until the user trusts it, and again after each change to it.
  async loadFault({ program }, site) {
    try {
      const source = site.global ? "user" : "project";
      const hooks = await listHooks(program, site);
      const guard = hooks.find((hook) => hook.source === source && /xp-gate.* hook pre-tool-use/.test(hook.command));
      if (!guard) {
        const fix = site.global
          ? "Run xp-gate init --global, and leave features.hooks on."
          : "Start codex here, and trust this folder.";
        return { text: `Codex does not load the edit guard from ${folderOf(site)}.`, fix };
      }
      if (!guard.enabled) return { text: "The edit guard is switched off in Codex.", fix: "Switch it on in /hooks." };
      if (guard.trustStatus === "trusted") return undefined;
      return { text: `Codex skips the edit guard: the hook is ${plainLine(guard.trustStatus, 40)}.`, fix: TRUST };
    } catch (error) {
      return { text: `Codex did not list its hooks: ${plainLine(messageOf(error), 300)}`, fix: "codex doctor" };
    }
  },
};
