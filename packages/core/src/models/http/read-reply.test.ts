import fc from "fast-check";
import { expect, test } from "vitest";
import { SeatError } from "../faults.js";
import { APIS } from "./api.js";
import { emptyReply } from "./format.js";
import { FORMATS } from "./formats.js";
import { readReply } from "./read-reply.js";
import { Refusal } from "./refusal.js";
import { sizeLimit } from "./size-limit.js";

const RUNS = { seed: 7, numRuns: 200 };
const event = (value) => `data: ${JSON.stringify(value)}\r\n\r\n`;

/** The text of a reply that comes in chunks of `size`, or null when it is refused. */
async function textOf(api, bytes, size) {
  const body = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  const connection = { size: sizeLimit(0), close() {} };
  const format = await FORMATS[api]();
  const reply = emptyReply();
  try {
    await readReply(body, format, reply, connection);
    return reply.text;
  } catch (error) {
    if (error instanceof SeatError || error instanceof Refusal) return null;
    throw error;
  }
}

/** A stream that says these texts, in each format. */
const STREAMS = {
  "openai-chat": (texts) => [
    ...texts.map((content) => ({ choices: [{ delta: { content } }] })),
    { choices: [{ finish_reason: "stop" }] },
  ],
  "openai-responses": (texts) => [
    ...texts.map((delta) => ({ type: "response.output_text.delta", delta })),
    { type: "response.completed", response: {} },
  ],
  "anthropic-messages": (texts) => [
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    ...texts.map((text) => ({ type: "content_block_delta", index: 0, delta: { text } })),
    { type: "message_delta", delta: { stop_reason: "end_turn" } },
  ],
};

test.each(APIS)(
  "%s: a stream gives its whole text however it is chunked, and all or nothing if it is cut",
  async (api) => {
    const pieces = fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.constant("\n\ndata: [DONE]\n\n")));
    const property = fc.asyncProperty(pieces, fc.integer({ min: 1, max: 99 }), fc.nat(), async (texts, size, cut) => {
      const bytes = Buffer.from(`${STREAMS[api](texts).map(event).join("")}data: [DONE]\n\n`);
      expect(await textOf(api, bytes, size)).toBe(texts.join(""));
      expect([null, texts.join("")]).toContain(await textOf(api, bytes.subarray(0, cut % bytes.length), size));
    });
    await fc.assert(property, RUNS);
  },
);

test.each(APIS)("%s: events of any shape are read or refused, never a crash", async (api) => {
  const names =
    "choices delta message content usage error code model finish_reason type tool_calls function index " +
    "reasoning_details text response output item content_block input";
  const types =
    "response.completed response.output_item.done function_call content_block_start content_block_delta tool_use";
  const key = fc.constantFrom(...names.split(" "));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value"), { maxKeys: 4 }),
    ),
  }));
  const typed = fc.tuple(fc.constantFrom(...types.split(" ")), fc.dictionary(key, value));
  const property = fc.asyncProperty(fc.array(typed, { maxLength: 3 }), async (events) => {
    const spelled = events.map(([type, fields]) => event({ type, ...fields }));
    const text = await textOf(api, Buffer.from(`${spelled.join("")}data: [DONE]\n\n`), 64);
    expect(text ?? "").toBeTypeOf("string");
  });
  await fc.assert(property, RUNS);
});
