import { confirm, isCancel } from "@clack/prompts";

/** The user pressed Esc. */
export class Skipped extends Error {}

/** Clack takes Ctrl-C for Esc. But Esc skips a step, and Ctrl-C must end the command. */
async function unlessInterrupted<T>(prompt: Promise<T>): Promise<T> {
  let interrupted = false;
  const watch = (character?: string) => (interrupted ||= character === "\x03");
  process.stdin.on("keypress", watch);
  const answer = await prompt;
  process.stdin.off("keypress", watch);
  return interrupted ? process.exit(130) : answer;
}

export async function answerTo<T>(prompt: Promise<T>): Promise<Exclude<T, symbol>> {
  const answer = await unlessInterrupted(prompt);
  if (isCancel(answer)) throw new Skipped();
  return answer as Exclude<T, symbol>;
}

/** Clack draws on standard output. */
export const canAsk = () => Boolean(process.stdin.isTTY && process.stdout.isTTY);

/** Anything but a yes is a no. */
export async function agrees(message: string): Promise<boolean> {
  return (await unlessInterrupted(confirm({ message, initialValue: false }))) === true;
}
