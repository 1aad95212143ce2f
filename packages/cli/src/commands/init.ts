import { DelphiInputError } from "@xp-gate/core";
import type { Host } from "@xp-gate/host";
import { deploy, type Outcome } from "../setup/deploy.js";
import { realPath } from "../setup/disk.js";
import { EVIDENCE_RULES, evidenceRules } from "../setup/evidence-rules.js";
import { HOST_NAMES, HOSTS, hostNamed, isInstalled, piecesOf } from "../setup/hosts.js";
import { saveManifest } from "../setup/manifest.js";
import { printChecks, printOutcomes } from "../setup/print.js";
import { installHook } from "../setup/push-hook/install.js";
import { isDeployed, openScope, ownerIn, type Scope } from "../setup/scope.js";

const isChange = ({ action }: Outcome) => action !== "kept" && action !== "failed";

/** A host that `--global` has served needs nothing in a project, and would load a second copy. */
function foundHosts(scope: Scope): Host[] {
  const home = scope.site.global ? undefined : openScope(true);
  return HOSTS.filter((host) => {
    if (isDeployed(scope, host.name)) return true;
    if (!home || !isDeployed(home, host.name)) return isInstalled(host, scope.site);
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
  printOutcomes(host.title, outcomes);
  printChecks((await host.inspect?.(scope.site)) ?? []);
  return outcomes;
}

export async function initCommand(flags: { global?: boolean; host?: string[]; yes?: boolean }): Promise<number> {
  const named = [...new Set((flags.host ?? []).flatMap((names) => names.split(",")).map(hostNamed))];
  const scope = openScope(Boolean(flags.global));
  const { site, manifest, repository } = scope;
  if (!site.global && site.root === realPath(site.home)) {
    throw new DelphiInputError("This is your home folder. Run `xp-gate init --global`, or run this in a project.");
  }
  const outcomes: Outcome[] = [];
  const next: string[] = [];
  for (const host of named.length > 0 ? named : foundHosts(scope)) {
    const own = await deployHost(host, scope);
    if (own.some(isChange)) next.push(host.afterInit);
    outcomes.push(...own);
  }
  if (named.length === 0 && !HOSTS.some((host) => isInstalled(host, site))) {
    console.log(`No host was found. \`xp-gate review\` needs none; --host takes ${HOST_NAMES}.`);
  }
  if (repository) {
    const own = await installHook(scope, repository, async () => Boolean(flags.yes));
    own.push(...deploy(manifest, EVIDENCE_RULES, evidenceRules(scope, repository)));
    saveManifest(manifest);
    printOutcomes("Push gate", own);
    outcomes.push(...own);
  }
  for (const step of next) console.log(step);
  return outcomes.some(({ action }) => action === "failed") ? 1 : 0;
}
