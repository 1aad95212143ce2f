import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { agentCliModels } from "@xp-gate/agent-clis";
import {
  CONFIG_FILE,
  DelphiConfigError,
  isLoopback,
  isObject,
  loadConfig,
  ROLES,
  type Role,
  readUserConfig,
  type Seat,
  seatPanel,
  seatsPathOf,
  sha256,
  userFolder,
  writeAtomic,
} from "@xp-gate/core";
import { embeddedModels } from "@xp-gate/embedded";
import type { Provider, SeatChoice, SeatChoices } from "@xp-gate/host";
import { openCodeAgents } from "@xp-gate/opencode-config";
import { applyEdits, modify } from "jsonc-parser";
import { readText, writeText } from "../disk.js";
import { jsonKey } from "../edits/json.js";

/** A seat as the config has it. Its text stays as it is, with whatever else it sets. */
export type KeptSeat = SeatChoice & { isKept: true };
export const isKept = (seat: SeatChoice): seat is KeptSeat => "isKept" in seat;

/** Gives the `api_key` that stands for a provider's secret. */
type Refer = (name: string, secret: string) => string;

const configPath = (env: NodeJS.ProcessEnv) => join(userFolder(env), CONFIG_FILE);

function freeName(name: string, isTaken: (name: string) => boolean): string {
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? name : `${name}-${count}`;
    if (!isTaken(candidate)) return candidate;
  }
}

/** The user's config, and where in it a review finds the seats and the providers. */
function openConfig(env: NodeJS.ProcessEnv) {
  const file = readUserConfig(env);
  const text = readText(configPath(env))?.replace(/^\s*$/, "") || "{}\n";
  const seatsAt = file ? seatsPathOf(file) : ["experts"];
  const valueAt = (key: string[]) => jsonKey.values(text, key)[0];
  const providers = Object.assign({}, valueAt(["providers"]), valueAt([...seatsAt.slice(0, -1), "providers"]));
  return { text, seatsAt, seats: valueAt(seatsAt), providers: providers as Record<string, object> };
}

/** The text of the user's config with these seats. The rest of it, comments included, is kept. */
function textWith(choices: SeatChoices, env: NodeJS.ProcessEnv, refer: Refer): string {
  let { text, seatsAt, seats, providers } = openConfig(env);
  const nameOf = ({ name, endpoint }: Provider): string => {
    if (!endpoint) return name;
    const { baseUrl, api, key } = endpoint;
    const api_key = key
      ? key.variable
        ? `\${${key.variable}}`
        : refer(name, key.secret)
      : isLoopback(baseUrl)
        ? undefined
        : "none";
    const entry = { base_url: baseUrl, ...(api && { api }), ...(api_key && { api_key }) };
    const free = freeName(name, (one) => one in providers && !isDeepStrictEqual({ ...providers[one] }, entry));
    if (!(free in providers)) text = jsonKey.add(text, ["providers", free], entry).text;
    providers[free] = entry;
    return free;
  };
  const set = (path: (string | number)[], value: unknown) => {
    text = applyEdits(text, modify(text, path, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  };
  const changed = [...choices].filter(([, seat]) => !isKept(seat));
  const entries = changed.map(([role, { provider, model }]) => [role, { provider: nameOf(provider), model }] as const);
  if (changed.length === ROLES.length) set(seatsAt, Object.fromEntries(entries));
  else {
    for (const [role, entry] of entries) {
      const at = Array.isArray(seats) ? seats.findIndex((seat) => seat.role?.toLowerCase() === role) : undefined;
      set([...seatsAt, at ?? role], at === undefined ? entry : { role, ...entry });
    }
  }
  return text;
}

/** Seats the choices as a review would, while no key is on disk yet. With `dryRun`, keys need not be present. */
export async function seatsOf(choices: SeatChoices, outer: NodeJS.ProcessEnv, dryRun = false): Promise<Seat[]> {
  const env = { ...outer };
  const text = textWith(choices, env, (name, secret) => {
    const variable = `XP_GATE_KEY_${sha256(name + secret).slice(0, 8)}`;
    env[variable] = secret;
    return `\${${variable}}`;
  });
  const root = mkdtempSync(join(tmpdir(), "xp-gate-init-"));
  // Beside the config, since the paths in it start there.
  const path = join(existsSync(configPath(env)) ? userFolder(env) : root, `draft-${process.pid}.json`);
  try {
    writeAtomic(path, text, 0o600);
    const sources = [agentCliModels({ env }), embeddedModels(env)];
    const { seats } = await seatPanel(
      loadConfig({ root, cwd: root, env, path }),
      {},
      { env, sources, agents: openCodeAgents, dryRun },
    );
    if (seats.every(({ role, model }) => choices.get(role)?.model === model)) return seats;
    throw new DelphiConfigError(`${path} spells its keys in a way that init cannot edit. Change the seats by hand.`);
  } catch (error) {
    if (error instanceof Error) error.message = error.message.replaceAll(path, configPath(env));
    throw error;
  } finally {
    for (const made of [path, root]) rmSync(made, { recursive: true, force: true });
  }
}

/** The providers that the user's config has. Only one that was also found has a list, since only a review opens keys. */
export function configuredProviders(env: NodeJS.ProcessEnv, found: Provider[]): Provider[] {
  return Object.entries(openConfig(env).providers).map(([name, entry]) => {
    const twin = found.find(({ endpoint }) => endpoint && endpoint.baseUrl === Object(entry).base_url);
    return { name, title: `${name}, in your config`, models: twin?.models ?? [] };
  });
}

/** The seats of the user's config, if it names a model for each. */
export function configuredSeats(env: NodeJS.ProcessEnv, known: Provider[]): SeatChoices | undefined {
  const { seats } = openConfig(env);
  const choices = new Map<Role, KeptSeat>();
  for (const role of ROLES) {
    const seat = Array.isArray(seats) ? seats.find((one) => one.role?.toLowerCase() === role) : Object(seats)[role];
    if (!isObject(seat) || typeof seat.model !== "string") return undefined;
    const name = String(seat.provider);
    const provider = known.findLast((one) => !one.endpoint && one.name === name) ?? { name, title: name, models: [] };
    choices.set(role, { provider, model: seat.model, isKept: true });
  }
  return choices;
}

/** Puts the choices in the user's config, and gives the files written. */
export function savePanel(choices: SeatChoices, env: NodeJS.ProcessEnv): string[] {
  const keys = join(userFolder(env), "keys");
  const written = new Set<string>();
  const text = textWith(choices, env, (name, secret) => {
    const holdsAnother = (stem: string) =>
      existsSync(join(keys, stem)) && readFileSync(join(keys, stem), "utf8").trim() !== secret;
    const stem = freeName(name, holdsAnother);
    mkdirSync(keys, { recursive: true, mode: 0o700 });
    writeAtomic(join(keys, stem), `${secret}\n`, 0o600);
    written.add(join(keys, stem));
    return `{file:keys/${stem}}`;
  });
  writeText(configPath(env), text);
  return [...written, configPath(env)];
}
