import { confirm, isCancel } from "@clack/prompts";

/** The user pressed Ctrl-C or Esc. */
export class Cancelled extends Error {}

export async function answerTo<T>(prompt: Promise<T>): Promise<Exclude<T, symbol>> {
  const answer = await prompt;
  if (isCancel(answer)) throw new Cancelled();
  return answer as Exclude<T, symbol>;
}

export const hasTerminal = () => Boolean(process.stdin.isTTY && process.stdout.isTTY);

/** Anything but a yes is a no. */
export async function agrees(message: string): Promise<boolean> {
  return (await confirm({ message, initialValue: false })) === true;
}
