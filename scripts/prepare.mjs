// npm runs this before it packs the checkout, and when it installs from a folder or a git URL.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { CHECKOUT, installAndBuild, step } from "./checkout.mjs";

/**
 * To prepare a git URL, npm runs `npm install` in a temporary clone. Under `--global` that inner command is global
 * too, and links the clone into the prefix. npm would unpack through the link, and then delete the clone.
 */
function replaceLinkToClone() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !basename(CHECKOUT).startsWith("git-clone")) return;
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "xp-gate");
  if (!existsSync(installed) || !lstatSync(installed).isSymbolicLink()) return;
  if (realpathSync(installed) !== realpathSync(CHECKOUT)) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

// That inner command runs this script too. npm runs it once more before it packs, so the work can wait.
const isInner = process.env._PACOTE_NO_PREPARE_ && realpathSync(process.env.INIT_CWD ?? ".") === realpathSync(CHECKOUT);
// Linking an installed copy into a project runs it as well. That copy is built, and has no source.
if (!isInner && existsSync(join(CHECKOUT, "packages"))) {
  replaceLinkToClone();
  installAndBuild();
  step("write its types", "node scripts/build-types.mjs");
}
