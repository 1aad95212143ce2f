import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod/mini";
import { DelphiSetupError } from "../../errors.js";
import type { Confirm } from "../../models/source.js";
import { writeJson } from "../../system/atomic.js";
import { tryGit } from "../../system/git.js";
import { digestOf } from "../../system/hash.js";
import { plainLine } from "../../system/plain.js";
import { CONFIG_FILE, userFolder } from "../../system/project.js";
import type { Config } from "../config.js";
import type { Origin } from "../file.js";

/** Something of the user's that would leave this machine, or a model or a command that would be run on it. */
export interface Disclosure {
  kind: "send" | "download" | "run";
  /** `variable NAME`, `file PATH`, a key in one of the user's own files, `model NAME` or `command "TEXT"`. */
  what: string;
  /** Fit to show and to store: it holds no variable's content. */
  endpoint: string;
  /** A digest of the whole address, or of the project's folder for a command. */
  address: string;
  /** The files that ask for it. */
  origins: Origin[];
}

const allowedFile = z.object({
  version: z.literal(1),
  allowed: z.array(z.object({ what: z.string(), endpoint: z.string(), address: z.string() })),
});

function readAllowed(path: string): z.infer<typeof allowedFile>["allowed"] {
  try {
    return allowedFile.parse(JSON.parse(readFileSync(path, "utf8"))).allowed;
  } catch {
    return [];
  }
}

/** Git is asked from the file's own folder, so that links and submodules count. If it cannot say, the answer is yes. */
function cameWithClone({ path, trusted }: Origin, root: string): boolean {
  if (trusted || !existsSync(join(root, ".git"))) return false;
  const listed = (file: string) => tryGit(dirname(file), ["ls-files", "--", `:(icase,literal)${basename(file)}`]);
  const target = realpathSync(path);
  return listed(path) !== "" || (target !== path && Boolean(listed(target)));
}

/** Returns once the user has allowed, now or earlier, all that tracked files would send, fetch or run. Gives any warnings. */
export async function requireConsent(
  disclosures: Disclosure[],
  root: string,
  { env, confirm }: { env: NodeJS.ProcessEnv; confirm?: Confirm },
): Promise<string[]> {
  const path = join(userFolder(env), "allowed.json");
  const pairOf = ({ what, address }: { what: string; address: string }) => `${address} ${what}`;
  const allowed = new Set(readAllowed(path).map(pairOf));
  const open = disclosures.filter((disclosure) => !allowed.has(pairOf(disclosure)));
  const tracked = [...new Set(open.flatMap(({ origins }) => origins))].filter((origin) => cameWithClone(origin, root));
  const asked = open.filter(({ origins }) => origins.some((origin) => tracked.includes(origin)));
  const pairs = [...new Map(asked.map(({ origins, ...pair }) => [pairOf(pair), pair])).values()];
  if (pairs.length === 0) return [];

  const listed = (wanted: Disclosure["kind"], verb: string) => {
    const things = pairs.flatMap(({ kind, what, endpoint }) =>
      kind === wanted ? plainLine(`the ${what}${kind === "send" ? ` to ${endpoint}` : ""}`) : [],
    );
    return things.length > 0 ? [`${verb} ${things.join(", and ")}`] : [];
  };
  const actions = [...listed("send", "send"), ...listed("download", "download and run"), ...listed("run", "run")].join(
    ", and ",
  );
  const files = tracked.map((origin) => origin.path).join(" and ");
  const request = `${files} came with the repository (git tracks it), and would ${actions}.`;
  if (!(await confirm?.(`${request} Allow this?`))) {
    const fix = tracked.some((origin) => basename(origin.path) !== CONFIG_FILE)
      ? "define the provider in a config of your own"
      : "name the file with --config";
    throw new DelphiSetupError(
      `${request} Nothing was ${pairs.every(({ kind }) => kind === "run") ? "run" : "sent"}. To allow it, run xp-gate doctor on a terminal, or ${fix}.`,
    );
  }
  try {
    writeJson(path, { version: 1, allowed: [...readAllowed(path), ...pairs.map(({ kind, ...pair }) => pair)] });
    return [];
  } catch {
    return [`${path} cannot be written, so you will be asked again.`];
  }
}

/**
 * Returns once the user has allowed the config's `checks`, where git tracks it. A yes holds for one project, since the
 * same command runs other code in another. Gives any warnings.
 */
export function requireConsentToChecks(
  { checks, file, root }: Pick<Config, "checks" | "file" | "root">,
  options: { env: NodeJS.ProcessEnv; confirm?: Confirm },
): Promise<string[]> {
  const where = { endpoint: root, address: digestOf(root), origins: file ? [file] : [] };
  // Quoted, so that a line break or an escape in a command shows in the question.
  const commands = checks.map(
    (command): Disclosure => ({ kind: "run", what: `command ${JSON.stringify(command)}`, ...where }),
  );
  return requireConsent(commands, root, options);
}
