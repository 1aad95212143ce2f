import { createParser, type EventSourceMessage } from "eventsource-parser";
import { PassingFault } from "../faults.js";
import { fieldsOf, parsed } from "./json.js";
import { Refusal } from "./refusal.js";

/** Follows the last event where the server marked the end of the reply itself. */
export const END = Symbol("end");

export function refuseWebPage(text: string): void {
  if (text.trimStart().startsWith("<")) throw new Refusal(404, "a web page came back in place of the API");
}

function jsonOf(text: string): unknown {
  const value = parsed(text);
  if (value === undefined) throw new PassingFault("BAD_REPLY", "The reply was cut short or is not JSON.");
  return value;
}

function* valuesOf({ event, data }: EventSourceMessage): Generator<unknown> {
  if (event === "ping") return;
  const value = parsed(data);
  if (event === "error") yield { error: fieldsOf(value).error ?? value ?? data };
  else if (value !== undefined) yield value;
  // Some servers leave out the blank line between events, which makes them the lines of one.
  else for (const line of data.split("\n")) if (line.trim()) yield line.trim() === "[DONE]" ? END : jsonOf(line);
}

/**
 * The JSON values of a reply. Servers answer a streamed request with plain JSON and the other way round, and label
 * either as the other, so the first character decides.
 */
export async function* eventsOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<unknown> {
  const events: EventSourceMessage[] = [];
  const parser = createParser({
    onEvent: (event) => events.push(event),
    // Some servers end a stream that fails with an `error:` line, or with a plain error.
    onError({ field, value = "", line = "" }) {
      if (field === "error") events.push({ event: field, data: value });
      else if (parsed(line) !== undefined) events.push({ data: line });
    },
  });
  const decoder = new TextDecoder();
  let first = "";
  let plain = "";
  for await (const chunk of body) {
    const text = decoder.decode(chunk, { stream: true });
    first ||= text.trimStart().charAt(0);
    if (/[{[<]/.test(first)) plain += text;
    else parser.feed(text);
    for (const event of events.splice(0)) yield* valuesOf(event);
  }
  refuseWebPage(plain);
  if (plain) yield* [jsonOf(plain), END];
  parser.feed("\n\n");
  for (const event of events) yield* valuesOf(event);
}
