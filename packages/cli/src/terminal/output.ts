import { type ReviewResult, renderSarif, renderText } from "@xp-gate/core";
import { hasColour } from "./front-end.js";

export const FORMATS = ["text", "json", "sarif"] as const;
export type Format = (typeof FORMATS)[number];

/** JSON leaves the 8-bit controls as they are, and a terminal would obey them. */
export function printJson(value: unknown): void {
  const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  console.log(JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g, escaped));
}

export function printResult(result: ReviewResult, format: Format): void {
  if (format === "json") printJson(result);
  else
    console.log(format === "sarif" ? renderSarif(result) : renderText(result, { colour: hasColour(process.stdout) }));
}
