import { cancel, intro, log, outro, select } from "@clack/prompts";
import { DelphiError, plainLine, ROLES, type Role, SEAT_LETTERS } from "@xp-gate/core";
import { describeSeat, findProviders, panelWarnings, proposePanel, type SeatChoices } from "@xp-gate/host";
import { checkSeats } from "../checks/seats.js";
import { printChecks, printOutcomes, shown } from "../print.js";
import { configuredProviders, configuredSeats, isKept, savePanel, seatsOf } from "./panel-file.js";
import { askProvider } from "./provider.js";
import { answerTo, Skipped } from "./question.js";
import { askSeat, type Setting } from "./seat.js";
import { summaryOf } from "./summary.js";

const warningsOf = (choices: SeatChoices) => panelWarnings([...choices.values()].map(({ model }) => model));
const newRoles = (choices: SeatChoices) => [...choices].filter(([, seat]) => !isKept(seat)).map(([role]) => role);

async function show(choices: SeatChoices): Promise<void> {
  log.message(await summaryOf(choices));
  for (const warning of warningsOf(choices)) log.warn(plainLine(warning));
}

/** Asks for these seats' models. The first starts at its present provider, and a new seat at that of the one before. */
async function askSeats(roles: readonly Role[], before: SeatChoices, setting: Setting): Promise<SeatChoices> {
  const choices = new Map(before);
  for (const role of roles) {
    const provider = (choices.get(role) ?? [...choices.values()].at(-1))?.provider;
    choices.set(
      role,
      await askSeat(role, provider ?? (await askProvider(setting.known, setting.env)), choices, setting),
    );
  }
  return choices;
}

/** Shows a panel and lets the user change it, until they take it. Enter takes it as it is. */
async function confirmed(choices: SeatChoices, setting: Setting, proposal?: SeatChoices): Promise<SeatChoices> {
  await show(choices);
  const proposed = [...(proposal?.values() ?? [])].map(describeSeat).join(", ");
  const options = [
    { value: "take", label: newRoles(choices).length > 0 ? "Seat this panel" : "Keep this panel" },
    ...ROLES.map((role) => ({ value: role, label: `Change seat ${SEAT_LETTERS[role]} (${role})` })),
    ...(proposal ? [{ value: "proposal", label: "See the proposed panel", hint: proposed }] : []),
    { value: "all", label: "Choose all three" },
  ];
  const next = await answerTo(select({ message: "Is this the panel?", options }));
  if (next === "take") return choices;
  if (proposal && next === "proposal") return confirmed(proposal, setting);
  const roles = ROLES.filter((role) => next === role || next === "all");
  return confirmed(await askSeats(roles, next === "all" ? new Map() : choices, setting), setting, proposal);
}

/** Asks for seats. The user is stopped for a second look only if something weakens the panel. */
async function chosen(roles: readonly Role[], before: SeatChoices, setting: Setting): Promise<SeatChoices> {
  const choices = await askSeats(roles, before, setting);
  if (warningsOf(choices).length > 0) return confirmed(choices, setting);
  await show(choices);
  return choices;
}

/** Probes the new seats, shows what came of it, and gives those that failed. */
async function failingSeats(choices: SeatChoices, env: NodeJS.ProcessEnv): Promise<Role[]> {
  const roles = newRoles(choices);
  log.info("Making one tiny call to each new seat…");
  try {
    const checks = await checkSeats((await seatsOf(choices, env)).filter(({ role }) => roles.includes(role)));
    for (const { status, text } of checks) log[status === "ok" ? "success" : "error"](plainLine(text));
    return checks.filter(({ status }) => status !== "ok").map(({ role }) => role);
  } catch (error) {
    if (!(error instanceof DelphiError)) throw error;
    log.error(plainLine(error.message));
    return roles;
  }
}

/** Probes a panel, and asks what to do about the seats that fail, until none does or the user takes it anyway. */
async function working(choices: SeatChoices, setting: Setting): Promise<SeatChoices> {
  const failing = await failingSeats(choices, setting.env);
  if (failing.length === 0) return choices;
  const options = [
    { value: "choose", label: `Choose again for ${failing.join(" and ")}` },
    { value: "probe", label: "Call them again" },
    { value: "restart", label: "Start again, from the provider and the key" },
    { value: "save", label: "Save the panel as it is" },
  ];
  const next = await answerTo(select({ message: "What now?", options }));
  if (next === "save") return choices;
  if (next === "probe") return working(choices, setting);
  return working(
    await (next === "choose" ? chosen(failing, choices, setting) : chosen(ROLES, new Map(), setting)),
    setting,
  );
}

/** Walks the user to a working panel in their own config. Nothing is stored before the end. */
export async function choosePanel(env: NodeJS.ProcessEnv): Promise<void> {
  intro("Choose the panel: three different models. Esc skips this.");
  log.info("Looking for agent CLIs that are logged in, and for the vendors' keys…");
  const { providers, faults } = await findProviders(env);
  for (const fault of faults) log.warn(plainLine(fault));
  const setting = { env, known: [...providers, ...configuredProviders(env, providers)] };
  const [present, proposal] = [configuredSeats(env, setting.known), proposePanel(providers)];
  try {
    const first = present ?? proposal;
    const choices = await (first ? confirmed(first, setting, present && proposal) : chosen(ROLES, new Map(), setting));
    if (newRoles(choices).length === 0) return outro("The panel is unchanged.");
    outro(
      `Wrote ${savePanel(await working(choices, setting), env)
        .map(shown)
        .join(" and ")}`,
    );
  } catch (error) {
    if (!(error instanceof Skipped)) throw error;
    cancel("No panel was saved.");
  }
}

/** Saves the proposed panel, with no question and no model call. False if the logins and keys allow none. */
export async function takeProposal(env: NodeJS.ProcessEnv): Promise<boolean> {
  const { providers, faults } = await findProviders(env);
  const proposal = proposePanel(providers);
  if (proposal) {
    await seatsOf(proposal, env, true);
    printOutcomes(
      "Proposed panel",
      savePanel(proposal, env).map((path) => ({ action: "wrote", path })),
    );
    printChecks((await summaryOf(proposal)).map((text) => ({ status: "ok", text })));
    printChecks(warningsOf(proposal).map((text) => ({ status: "warn", text })));
  } else if (faults.length > 0) console.log("Proposed panel");
  printChecks(faults.map((text) => ({ status: "warn", text })));
  return Boolean(proposal);
}
