import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  CONFIG_FILE,
  isLoopback,
  loadConfig,
  type Seat,
  seatPanel,
  userFolder,
  writeAtomic,
  writeJson,
} from "@xp-gate/core";
import { readText, writeText } from "../disk.js";
import { jsonKey } from "../edits/json.js";
import type { Provider } from "./provider.js";
import type { Lineup } from "./seat.js";

function freeName(name: string, isTaken: (name: string) => boolean): string {
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? name : `${name}-${count}`;
    if (!isTaken(candidate)) return candidate;
  }
}

/** The config's `providers` and `experts`. `refer` gives the `api_key` that stands for a secret. */
function settingsOf(lineup: Lineup, taken: string[], refer: (name: string, secret: string) => string) {
  const names = new Map<Provider, string>();
  const providers: Record<string, object> = {};
  for (const provider of new Set([...lineup.values()].map((seat) => seat.provider))) {
    const name = freeName(provider.name, (candidate) => [...taken, ...names.values()].includes(candidate));
    const { baseUrl, key } = provider;
    const keyless = isLoopback(baseUrl) ? undefined : "none";
    names.set(provider, name);
    providers[name] = {
      base_url: baseUrl,
      api_key: key ? (key.variable ? `\${${key.variable}}` : refer(name, key.secret)) : keyless,
    };
  }
  const experts = [...lineup].map(([role, { provider, model }]) => [role, { provider: names.get(provider), model }]);
  return { providers, experts: Object.fromEntries(experts) };
}

/** Seats the lineup as a review would, while no key is on disk yet. */
export async function seatsOf(lineup: Lineup, outer: NodeJS.ProcessEnv): Promise<Seat[]> {
  const env = { ...outer };
  const settings = settingsOf(lineup, [], (_name, secret) => {
    const variable = `XP_GATE_KEY_${Object.keys(env).length}`;
    env[variable] = secret;
    return `\${${variable}}`;
  });
  const root = mkdtempSync(join(tmpdir(), "xp-gate-init-"));
  try {
    writeJson(join(root, CONFIG_FILE), settings);
    return (await seatPanel(loadConfig({ root, cwd: root, env }), {}, { env, sources: [] })).seats;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** Adds the lineup to the user's config, keeps what else is in it, and gives the files written. */
export function savePanel(lineup: Lineup, env: NodeJS.ProcessEnv): string[] {
  const folder = userFolder(env);
  const path = join(folder, CONFIG_FILE);
  let text = readText(path) ?? "{}\n";
  const written: string[] = [];
  const taken = Object.keys(jsonKey.values(text, ["providers"])[0] ?? {});
  const { providers, experts } = settingsOf(lineup, taken, (name, secret) => {
    const fileOf = (stem: string) => join(folder, "keys", stem);
    const stem = freeName(
      name,
      (one) => existsSync(fileOf(one)) && readFileSync(fileOf(one), "utf8").trim() !== secret,
    );
    mkdirSync(join(folder, "keys"), { recursive: true, mode: 0o700 });
    writeAtomic(fileOf(stem), `${secret}\n`, 0o600);
    written.push(fileOf(stem));
    return `{file:keys/${stem}}`;
  });
  for (const [name, provider] of Object.entries(providers))
    text = jsonKey.add(text, ["providers", name], provider).text;
  writeText(path, jsonKey.add(jsonKey.remove(text, ["experts"], 0), ["experts"], experts).text);
  return [...written, path];
}
