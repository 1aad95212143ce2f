import { DelphiInputError, type Finding, plainLine, projectRoot, type ReviewRecord, waive } from "@xp-gate/core";
import { confirm, hasTerminal } from "../terminal/confirm.js";

function ask(record: ReviewRecord, findings: Finding[]): Promise<boolean> {
  if (!hasTerminal()) {
    throw new DelphiInputError(
      "A waiver is a person's decision, and must be confirmed on a terminal. Nothing was waived. Run this command in one.",
    );
  }
  console.error(`Review ${record.id}: ${plainLine(record.title)}`);
  for (const { id, severity, title, detail } of findings) {
    console.error(`  ${id} [${severity}] ${plainLine(title, 200)}\n     Why: ${plainLine(detail, 600)}`);
  }
  return confirm(`Accept ${findings.length === 1 ? "this risk" : "these risks"}?`);
}

export async function waiveCommand(names: string[], flags: { reason: string; review?: string }): Promise<number> {
  const ids = names.flatMap((name) => name.split(",")).filter((id) => id.trim());
  const record = await waive(projectRoot(process.cwd()), { ids, reason: flags.reason, reviewId: flags.review }, ask);
  if (!record) {
    console.log("Nothing was waived.");
    return 1;
  }
  console.log(
    `Waived ${ids.join(", ").toUpperCase()} in review ${record.id}. Run the review again, and the panel votes again.`,
  );
  return 0;
}
