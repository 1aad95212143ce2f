import { checkSize, DelphiInputError, exitCodeOf, inputOf, type ReviewRequest, renderPlan } from "@xp-gate/core";
import { planWithForge, reviewWithForge } from "@xp-gate/forges/review";
import { terminalFrontEnd } from "../terminal/front-end.js";
import { type Format, printJson, printResult } from "../terminal/output.js";

type Flags = ReviewRequest & { format: Format; continue?: string; dryRun?: boolean; expectHead?: string };

async function readStdin(): Promise<{ text: string; warnings: string[] }> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    bytes += chunk.length;
    checkSize(bytes, "The input");
    chunks.push(chunk);
  }
  return inputOf(Buffer.concat(chunks), "The input");
}

export async function reviewCommand(names: string[], { format, dryRun, expectHead, ...flags }: Flags): Promise<number> {
  const piped = names.includes("-");
  if (piped && flags.text !== undefined)
    throw new DelphiInputError("- and --text each give the text. Use one of them.");
  if (expectHead !== undefined && (flags.pr === undefined || !/^[\da-f]{7,64}$/.test(expectHead)))
    throw new DelphiInputError("--expect-head takes a commit id, and goes with --pr.");
  const files = names.filter((name) => name !== "-");
  const { text, warnings } = piped ? await readStdin() : { text: flags.text, warnings: [] };
  const request = { ...flags, files, reviewId: flags.continue, text };
  const frontEnd = { ...terminalFrontEnd(), warnings };
  if (dryRun) {
    const plan = await planWithForge(request, frontEnd);
    if (format === "text") console.log(renderPlan(plan));
    else printJson(plan);
    return 0;
  }
  const result = await reviewWithForge(request, frontEnd, expectHead);
  const signalled = frontEnd.finish();
  printResult(result, format);
  return (result.error && signalled) || exitCodeOf(result);
}
