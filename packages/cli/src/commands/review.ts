import {
  checkSize,
  DelphiInputError,
  exitCodeOf,
  planReview,
  type ReviewRequest,
  renderPlan,
  review,
  textOf,
} from "@xp-gate/core";
import { terminalFrontEnd } from "../terminal/front-end.js";
import { type Format, printJson, printResult } from "../terminal/output.js";

type Flags = ReviewRequest & { format: Format; continue?: string; dryRun?: boolean };

async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    bytes += chunk.length;
    checkSize(bytes, "The input");
    chunks.push(chunk);
  }
  return textOf(Buffer.concat(chunks), "The input");
}

export async function reviewCommand(names: string[], { format, dryRun, ...flags }: Flags): Promise<number> {
  const piped = names.includes("-");
  if (piped && flags.text !== undefined)
    throw new DelphiInputError("- and --text each give the text. Use one of them.");
  const files = names.filter((name) => name !== "-");
  const request = { ...flags, files, reviewId: flags.continue, text: piped ? await readStdin() : flags.text };
  const frontEnd = terminalFrontEnd();
  if (dryRun) {
    const plan = await planReview(request, frontEnd);
    if (format === "text") console.log(renderPlan(plan));
    else printJson(plan);
    return 0;
  }
  const result = await review(request, frontEnd);
  const signalled = frontEnd.finish();
  printResult(result, format);
  return (result.verdict === "PROCESS_BLOCK" && signalled) || exitCodeOf(result);
}
