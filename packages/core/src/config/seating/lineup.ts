import { DelphiConfigError } from "../../errors.js";
import { ROLES, type Role } from "../../terms.js";
import { type ConfigFile, keyIn } from "../file.js";
import { type KeyPath, shown } from "../jsonc.js";
import type { ProviderSettings, SeatSettings, Settings } from "../schema.js";
import { foldKey } from "../spelling.js";

/** Settings, and the start of a message about them: `file:line: key.path`. */
export type Placed<T> = T & { place: string };

/** The seats and providers of one profile, whichever shape the file has. */
export interface Lineup {
  file: ConfigFile;
  seats: Record<Role, Placed<SeatSettings>>;
  /** The provider that a seat means, with its name as it was defined. */
  providerFor(typed: string): Placed<ProviderSettings & { name: string }> | undefined;
}

export function hasSeats({ settings }: ConfigFile): boolean {
  return [settings, ...Object.values(settings.profiles ?? {})].some(({ experts }) => Object.keys(experts ?? {}).length);
}

/** The name as the user defined it, where it was typed in another letter case or Unicode form. */
function nameAmong(names: string[], typed: string): string | undefined {
  const folded = (name: string) => name.normalize("NFKC").toLowerCase();
  return names.includes(typed) ? typed : names.find((name) => folded(name) === folded(typed));
}

/** The profile's name, or undefined for the seats at the top level. */
function chooseProfile(file: ConfigFile, asked: string | undefined): string | undefined {
  const { profiles = {}, active_profile, experts } = file.settings;
  const names = Object.keys(profiles);
  const wanted = asked ?? (names.length > 0 ? active_profile : undefined);
  if (!wanted && experts) return undefined;
  const name = nameAmong(names, wanted || "default") ?? (!wanted && names.length === 1 ? names[0] : undefined);
  if (name !== undefined || (wanted === "default" && experts)) return name;
  const fix =
    names.length > 0 ? `Set active_profile or --profile to one of: ${shown(names.join(", "))}` : "Leave --profile out";
  throw new DelphiConfigError(
    `${file.placeOf(["active_profile"])}: there is no profile "${shown(wanted || "default")}". ${fix}.`,
  );
}

function seatsOf(file: ConfigFile, experts: Settings["experts"], at: KeyPath): Lineup["seats"] {
  const rule = `The panel has exactly three seats: ${ROLES.join(", ")}.`;
  if (Array.isArray(experts) && experts.length !== ROLES.length) {
    throw new DelphiConfigError(`${keyIn(file, at)} lists ${experts.length} seats. ${rule}`);
  }
  const seatOf = (role: Role) => {
    const key = Array.isArray(experts) ? experts.findIndex((seat) => foldKey(seat.role) === role) : role;
    const seat = Array.isArray(experts) ? experts[key as number] : experts?.[role];
    if (!seat) throw new DelphiConfigError(`${keyIn(file, at)} has no ${role} seat. Add it. ${rule}`);
    return { ...seat, place: keyIn(file, [...at, key]) };
  };
  return { architecture: seatOf("architecture"), technical: seatOf("technical"), feasibility: seatOf("feasibility") };
}

/** Where the seats that a review takes stand in the file, or would stand. */
export function seatsPathOf(file: ConfigFile, askedProfile?: string): string[] {
  const { experts, profiles = {} } = file.settings;
  const name = hasSeats(file) || Object.keys(profiles).length > 0 ? chooseProfile(file, askedProfile) : undefined;
  return name !== undefined && (profiles[name]?.experts || !experts) ? ["profiles", name, "experts"] : ["experts"];
}

export function lineupOf(file: ConfigFile, askedProfile: string | undefined): Lineup {
  const { settings } = file;
  const name = chooseProfile(file, askedProfile);
  const profile = name === undefined ? undefined : settings.profiles?.[name];
  const inProfile = name === undefined ? [] : ["profiles", name];
  const providerIn = (providers: Settings["providers"] = {}, at: KeyPath, typed: string) => {
    const key = nameAmong(Object.keys(providers), typed);
    return key === undefined
      ? undefined
      : { ...providers[key], name: key, place: keyIn(file, [...at, "providers", key]) };
  };
  return {
    file,
    seats: seatsOf(file, profile?.experts ?? settings.experts, seatsPathOf(file, askedProfile)),
    providerFor: (typed) =>
      providerIn(profile?.providers, inProfile, typed) ?? providerIn(settings.providers, [], typed),
  };
}
