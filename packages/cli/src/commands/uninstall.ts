import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, userFolder } from "@xp-gate/core";
import { deploy, hasFailed } from "../setup/deploy.js";
import { saveManifest } from "../setup/manifest.js";
import { migrateRepository } from "../setup/migration.js";
import { printOutcomes, shown } from "../setup/print.js";
import { switchInclude } from "../setup/push-hook/git-config.js";
import { handBackToLfs } from "../setup/push-hook/install.js";
import { openScope } from "../setup/scope.js";

export async function uninstallCommand(flags: { global?: boolean }): Promise<number> {
  const { site, manifest, repository } = openScope(Boolean(flags.global));
  const place = site.global ? "your home folder" : "this project";
  const elsewhere = site.global
    ? "A project's hook and files go with `xp-gate uninstall` in that project."
    : "What `init --global` put in goes with `xp-gate uninstall --global`.";
  if (!existsSync(manifest.file)) {
    console.log(`init has put nothing in ${place}. ${elsewhere}`);
    return 0;
  }
  const outcomes = repository ? [...migrateRepository(manifest, repository), ...switchInclude(repository, false)] : [];
  const owners = new Set(manifest.entries.map(({ owner }) => owner).reverse());
  // While git still uses the relays, the user's own hooks depend on them.
  for (const owner of hasFailed(outcomes) ? [] : owners) outcomes.push(...deploy(manifest, owner, []));
  if (repository) outcomes.push(...handBackToLfs(repository));
  saveManifest(manifest);
  printOutcomes(`Taking xp-gate out of ${place}`, outcomes);
  const folder = userFolder(site.env);
  if (site.global && existsSync(join(folder, CONFIG_FILE)))
    console.log(`Your panel and keys stay in ${shown(folder)}.`);
  console.log(elsewhere);
  return hasFailed(outcomes) ? 1 : 0;
}
