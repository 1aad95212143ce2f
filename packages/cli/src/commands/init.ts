import { join } from "node:path";
import {
  CONFIG_FILE,
  DelphiInputError,
  DelphiSetupError,
  hasSeats,
  loadConfig,
  messageOf,
  userFolder,
} from "@xp-gate/core";
import type { Check, Host, Site } from "@xp-gate/host";
import { askHost, checkVariables } from "../setup/checks/hosts.js";
import { checkConfig } from "../setup/checks/panel.js";
import { deploy, hasFailed, type Outcome } from "../setup/deploy.js";
import { realPath } from "../setup/disk.js";
import { EVIDENCE_RULES, evidenceRules } from "../setup/evidence-rules.js";
import { HOST_NAMES, HOSTS, hostNamed, isInstalled, piecesOf } from "../setup/hosts.js";
import { requireWritable, saveManifest } from "../setup/manifest.js";
import { migrateRepository } from "../setup/migration.js";
import { printChecks, printOutcomes, shown } from "../setup/print.js";
import { hookNotes, installHook } from "../setup/push-hook/install.js";
import type { Repository } from "../setup/repository.js";
import { isDeployed, openScope, ownerIn, type Scope, siteOf } from "../setup/scope.js";
import { agrees, canAsk } from "../setup/wizard/question.js";
import { choosePanel, takeProposal } from "../setup/wizard/wizard.js";

const isChange = ({ action }: Outcome) => action !== "kept" && action !== "failed";

/** With `--global`, the config of the folder that the user happens to be in has no say. */
function panelState(site: Site, hosts: Host[]) {
  return checkConfig(site.global ? { ...site, root: userFolder(site.env) } : site, hosts);
}

async function offerPanel(site: Site, hosts: Host[], yes: boolean): Promise<void> {
  const { unconfigured } = await panelState(site, hosts);
  if (!unconfigured) return;
  const question = "A host seats a panel by itself. Choose one for the command line and the other hosts too?";
  if (yes) await takeProposal(site.env);
  else if (!unconfigured.inHost || (await agrees(question))) await choosePanel(site.env);
}

async function changePanel({ global, env }: Site, yes: boolean): Promise<void> {
  if (!global) throw new DelphiInputError("--panel changes your own config. Run `xp-gate init --global --panel`.");
  if (!yes && !canAsk()) {
    throw new DelphiInputError("--panel asks on a terminal. With --yes, it seats the panel that it would propose.");
  }
  if (!yes) await choosePanel(env);
  else if (!(await takeProposal(env))) {
    throw new DelphiSetupError(
      "No panel can be proposed: no agent CLI is logged in, and no vendor's key is set, that gives three capable " +
        "models. Run `xp-gate init --global --panel` on a terminal, and choose them.",
    );
  }
}

/** The user's panel serves no project whose own config names one. */
function checkOverruled({ root, env }: Site): Check[] {
  const own = join(root, CONFIG_FILE);
  try {
    const { file } = loadConfig({ root, cwd: root, env });
    if (root === userFolder(env) || file?.path !== own || !hasSeats(file)) return [];
    return [
      {
        status: "warn",
        text: `In this project, reviews use the panel of ${shown(own)} instead.`,
        fix: "Change the seats in that file.",
      },
    ];
  } catch (error) {
    return [{ status: "warn", text: messageOf(error) }];
  }
}

/** A host that `--global` has served needs nothing in a project, and would load a second copy. */
function stillToServe(scope: Scope, installed: Host[]): Host[] {
  const home = scope.site.global ? undefined : openScope(true);
  return HOSTS.filter((host) => {
    if (isDeployed(scope, host.name)) return true;
    if (!home || !isDeployed(home, host.name)) return installed.includes(host);
    console.log(`${host.title}: set up for every project already`);
    return false;
  });
}

async function deployHost(host: Host, scope: Scope): Promise<Outcome[]> {
  const { pieces, withheld } = await piecesOf(host, scope);
  const why = `git tracks it, and it would hold this machine's paths. Run \`xp-gate init --global --host ${host.name}\``;
  const outcomes = [
    ...deploy(scope.manifest, ownerIn(scope, host.name), pieces),
    ...withheld.map((path) => ({ action: "failed" as const, path, why })),
  ];
  saveManifest(scope.manifest);
  if (pieces.length > 0) printOutcomes(host.title, outcomes);
  else console.log(host.title);
  printChecks([...(await askHost(() => host.inspect?.(scope.site))), ...checkVariables(host, scope.site)]);
  return outcomes;
}

/** Whether all went well. */
function deployPushGate(scope: Scope, repository: Repository): boolean {
  const outcomes = migrateRepository(scope.manifest, repository);
  if (!hasFailed(outcomes)) outcomes.push(...installHook(scope, repository));
  outcomes.push(...deploy(scope.manifest, EVIDENCE_RULES, evidenceRules(scope, repository)));
  saveManifest(scope.manifest);
  printOutcomes("Push gate", outcomes);
  const notes = hookNotes(scope, repository);
  printChecks(notes);
  return !hasFailed(outcomes) && !notes.some(({ status }) => status === "fail");
}

export async function initCommand(flags: {
  global?: boolean;
  host?: string[];
  panel?: boolean;
  yes?: boolean;
}): Promise<number> {
  const { global = false, panel = false, yes = false } = flags;
  const named = [...new Set((flags.host ?? []).map(hostNamed))];
  const scope = openScope(global);
  if (!global && scope.site.root === realPath(scope.site.home)) {
    throw new DelphiInputError("This is your home folder. Run `xp-gate init --global`, or run this in a project.");
  }
  requireWritable(scope.manifest);
  const hosts = HOSTS.filter((host) => named.includes(host) || isInstalled(host, scope.site));
  if (panel) await changePanel(scope.site, yes);
  else if (yes || canAsk()) await offerPanel(scope.site, hosts, yes);
  // A new panel may name variables that a host has to pass on.
  scope.site = siteOf(global);

  const outcomes: Outcome[] = [];
  const next: string[] = [];
  for (const host of named.length > 0 ? named : stillToServe(scope, panel ? [] : hosts)) {
    const own = await deployHost(host, scope);
    if (own.some(isChange)) next.push(host.afterInit);
    outcomes.push(...own);
  }
  if (hosts.length === 0 && !panel)
    console.log(`No host was found. \`xp-gate review\` needs none; --host takes ${HOST_NAMES}.`);
  let succeeded = !hasFailed(outcomes);
  if (scope.repository) succeeded = deployPushGate(scope, scope.repository) && succeeded;
  else if (global && !panel) next.push("For the push gate, run `xp-gate init` in each project.");
  else if (!global)
    next.push("This is no git repository. For the push gate, run `git init`, and then `xp-gate init` again.");

  console.log("Panel");
  // A panel that is not ready is no fault of this run.
  const { checks } = await panelState(scope.site, hosts);
  if (panel) checks.push(...checkOverruled(scope.site));
  printChecks(checks.map((check): Check => (check.status === "fail" ? { ...check, status: "warn" } : check)));
  console.log(["", ...next, "`xp-gate doctor` checks it all."].join("\n"));
  return succeeded ? 0 : 1;
}
