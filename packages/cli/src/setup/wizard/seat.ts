import { autocomplete, text } from "@clack/prompts";
import { plainLine, type Role, SEAT_LETTERS } from "@xp-gate/core";
import { compareIds, type Provider, type SeatChoice, type SeatChoices } from "@xp-gate/host";
import { askProvider, refusesUs } from "./provider.js";
import { answerTo } from "./question.js";

/** What every question of the wizard can draw on. */
export interface Setting {
  env: NodeJS.ProcessEnv;
  /** The providers that need no more than a keypress. */
  known: Provider[];
}

const TYPE = -1;
const ELSEWHERE = -2;

/** Asks for one seat's model, among those that no other seat has. */
export async function askSeat(
  role: Role,
  provider: Provider,
  choices: SeatChoices,
  setting: Setting,
): Promise<SeatChoice> {
  const { env, known } = setting;
  const elsewhere = async () => askSeat(role, await askProvider(known, env), choices, setting);
  const message = `The model for seat ${SEAT_LETTERS[role]} (${role}), from ${plainLine(provider.title, 100)}`;
  const isFree = (id: string) =>
    [...choices].every(([other, { model }]) => other === role || compareIds(model, id) !== "same");
  const free = provider.models.filter(isFree);
  const options = [
    ...free.map((id, at) => ({ value: at, label: plainLine(id, 100) })),
    { value: TYPE, label: "Type a model's id" },
    { value: ELSEWHERE, label: "Use another provider" },
  ];
  const filter = (search: string, { value, label = "" }: { value: number; label?: string }) =>
    value < 0 || label.toLowerCase().includes(search.trim().toLowerCase());
  const picked = await answerTo(autocomplete({ message, options, filter, maxItems: 10 }));
  if (picked === ELSEWHERE) return elsewhere();
  const validate = (typed = "") => {
    if (!typed.trim()) return "Give the id by which the provider knows the model.";
    return isFree(typed) ? undefined : "Another seat has that model. The panel needs three different ones.";
  };
  const model = free[picked] ?? (await answerTo(text({ message: "Its id", validate }))).trim();
  // With no list, the provider could only be tried on a made-up id, which it may have refused for that alone.
  return provider.models.length === 0 && (await refusesUs(provider, model, env)) ? elsewhere() : { provider, model };
}
