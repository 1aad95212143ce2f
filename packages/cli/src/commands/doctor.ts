import { counted, faultOfDecisions, oldGitFault } from "@xp-gate/core";
import { embeddedModels } from "@xp-gate/embedded";
import type { Check } from "@xp-gate/host";
import { checkHost } from "../setup/checks/hosts.js";
import { checkConfig } from "../setup/checks/panel.js";
import { checkPushGate } from "../setup/checks/push-gate.js";
import { checkSeats, checkWindows } from "../setup/checks/seats.js";
import { HOSTS, isInstalled } from "../setup/hosts.js";
import { printChecks } from "../setup/print.js";
import { isDeployed, openScope } from "../setup/scope.js";
import { confirm, hasTerminal } from "../terminal/confirm.js";

export async function doctorCommand(flags: { config?: string; profile?: string }): Promise<number> {
  const [home, project] = [openScope(true), openScope(false)];
  const { site, repository } = project;
  const hosts = HOSTS.filter(
    (host) => isInstalled(host, site) || [home, project].some((scope) => isDeployed(scope, host.name)),
  );
  let failures = 0;
  const report = (checks: Check[]) => {
    printChecks(checks);
    failures += checks.filter(({ status }) => status === "fail").length;
  };

  const oldGit = oldGitFault();
  if (oldGit) {
    console.log("Git");
    report([{ status: "fail", text: oldGit }]);
  }
  console.log("Panel");
  const embedded = embeddedModels(site.env);
  const { checks, panel } = await checkConfig(site, hosts, {
    ...flags,
    embedded,
    confirm: hasTerminal() ? confirm : undefined,
  });
  report(checks);
  const undecided = await faultOfDecisions(site.root);
  if (undecided) report([{ status: "fail", text: undecided }]);
  if (panel) report([...(await checkSeats(panel.seats)), ...(await checkWindows(panel.seats))]);
  await embedded.close?.();
  for (const host of hosts) {
    console.log(host.title);
    report(await checkHost(host, home, project));
  }
  if (repository && !oldGit) {
    console.log("Push gate");
    report(await checkPushGate(project, repository));
  }
  console.log(failures === 0 ? "No check failed." : `${counted(failures, "check")} failed.`);
  return failures === 0 ? 0 : 1;
}
