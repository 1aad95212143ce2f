import { digestOf, type Message } from "@xp-gate/core";

/** A CLI takes a prompt that starts with `/` or `!` for a command, so ours starts with this. */
const FIRST_LINE = "Your task follows.";

function ownTurn(text: string): string {
  const fence = `you-${digestOf(text).slice(0, 12)}`;
  return `Earlier in this conversation you said:\n<${fence}>\n${text}\n</${fence}>`;
}

function textOf(message: Message): string[] {
  if (message.from !== "model") return [message.text];
  const calls = message.toolCalls.map((call) => `You have called ${call.name} with ${call.arguments}. The result:`);
  return message.text ? [ownTurn(message.text), ...calls] : calls;
}

/** A conversation as the one message that a CLI takes. Finished turns are quoted in it, so they are not paid for again. */
export function promptOf(messages: Message[]): string {
  const goOn = messages.at(-1)?.from === "tool" ? ["Go on from here."] : [];
  return [FIRST_LINE, ...messages.flatMap(textOf), ...goOn].join("\n\n");
}
