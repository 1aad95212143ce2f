import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

/** The calls of each seat. */
export function bySeat(calls) {
  return [...new Set(calls.map((call) => call.role))].map((role) => calls.filter((call) => call.role === role));
}

/** The longest chain of calls in which each was sent only after the one before had its answer. */
export function inSeries(calls) {
  let [length, free] = [0, 0];
  for (const { arrived, answered } of calls.toSorted((a, b) => a.answered - b.answered)) {
    if (arrived >= free) [length, free] = [length + 1, answered];
  }
  return length;
}

/** All that a model has to read for a call: the messages, and any tools and reply schema. */
export function inputOf({ prompt, body }) {
  return [prompt, ...[body.tools, body.response_format].filter(Boolean).map((part) => JSON.stringify(part))].join("\n");
}

export const tokensOf = (text) => countTokens(text, { disallowedSpecial: new Set() });
export const tokensSent = (calls) => sum(calls.map((call) => tokensOf(inputOf(call))));
export const bytesSent = (calls) => sum(calls.map((call) => Buffer.byteLength(inputOf(call))));

/** The share of these lines that stand whole in some prompt. Each is looked up by its serial number. */
export function shareSeen(lines, calls) {
  const serialOf = (line) => /_n\d+/.exec(line)?.[0];
  const unseen = new Map(lines.map((line) => [serialOf(line), line]));
  for (const row of calls.flatMap((call) => call.prompt.split("\n"))) {
    const serial = serialOf(row);
    if (unseen.has(serial) && row.includes(unseen.get(serial))) unseen.delete(serial);
  }
  return 1 - unseen.size / lines.length;
}

/** How many bytes at the start of `later` are those of `first`, as a share of `later`. */
export function sharedPrefix(first, later) {
  const [a, b] = [Buffer.from(first), Buffer.from(later)];
  let length = 0;
  while (length < b.length && a[length] === b[length]) length++;
  return length / b.length;
}
