import { compareModels, NoPanelError, plainLine, ROLES, type Role } from "@xp-gate/core";
import { mostCapableFirst, VENDOR_NAMES, vendorOf } from "./model-names.js";
import { findProviders, type Provider } from "./providers.js";

export interface SeatChoice {
  provider: Provider;
  model: string;
}

export type SeatChoices = Map<Role, SeatChoice>;

const SEAT_THE_PROPOSAL = "xp-gate init --global --panel --yes";

export function compareIds(one: string, other: string): ReturnType<typeof compareModels> {
  return compareModels({ asked: one, answered: null }, { asked: other, answered: null });
}

/** A vendor's best models at the first provider that has any. Two providers may name one model differently. */
function candidatesOf(vendor: string, providers: Provider[]): SeatChoice[] {
  for (const provider of providers) {
    const models: string[] = [];
    for (const id of mostCapableFirst(provider.models.filter((id) => vendorOf(id) === vendor))) {
      if (models.length < ROLES.length && models.every((one) => compareIds(one, id) === "different")) models.push(id);
    }
    if (models.length > 0) return models.map((model) => ({ provider, model }));
  }
  return [];
}

/** Each vendor's best model before any vendor's second, and a login before a paid key. Undefined short of three. */
export function proposePanel(providers: Provider[]): SeatChoices | undefined {
  const isPaid = ({ provider }: SeatChoice) => Number(!provider.isAgentCli);
  const ranked = VENDOR_NAMES.flatMap((vendor) =>
    candidatesOf(vendor, providers).map((seat, rank) => ({ seat, rank })),
  );
  const seats = ranked.sort((a, b) => a.rank - b.rank || isPaid(a.seat) - isPaid(b.seat)).map(({ seat }) => seat);
  return seats.length < ROLES.length ? undefined : new Map(ROLES.map((role, at) => [role, seats[at] as SeatChoice]));
}

export function describeSeat({ provider, model }: SeatChoice): string {
  return plainLine(`${model} (${provider.title})`, 200);
}

/** A sentence on the panel that this machine's logins and keys allow, if they allow one. */
async function foundPanel(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const proposal = proposePanel((await findProviders(env, 20_000)).providers);
  const seats = [...(proposal?.values() ?? [])].map(describeSeat).join(", ");
  return proposal && `This machine can seat ${seats}: \`${SEAT_THE_PROPOSAL}\` does that.`;
}

/** Gives the error back. If it says that there is no panel, it then also names the panel that could be seated. */
export async function withFoundPanel(error: unknown, env = process.env): Promise<unknown> {
  if (!(error instanceof NoPanelError)) return error;
  const found = await foundPanel(env);
  if (found) error.message = error.message.replace(error.advice, () => found);
  return error;
}
