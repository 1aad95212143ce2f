import { askOneSeat, exitCodeOf, type ReviewRequest, type Role } from "@xp-gate/core";
import { terminalFrontEnd } from "../terminal/front-end.js";
import { printJson } from "../terminal/output.js";

type Flags = Pick<ReviewRequest, "mode" | "config" | "profile"> & {
  expert: Role;
  round: string;
  input?: string;
  inputFile?: string;
};

export async function expertCommand({ expert, round, input, inputFile, ...flags }: Flags): Promise<number> {
  const frontEnd = terminalFrontEnd();
  // One seat is handed text, a diff too, and never looks for a range of commits.
  const mode = flags.mode === "code-walkthrough" ? "design" : flags.mode;
  const subject = { text: input, files: inputFile ? [inputFile] : [] };
  const asked = askOneSeat({ ...flags, ...subject, mode, role: expert, round: Number(round) }, frontEnd);
  const record = await asked.finally(frontEnd.finish);
  printJson({ ...record, mode: flags.mode ?? record.mode });
  return exitCodeOf({ verdict: record.verdict === "APPROVED" ? "APPROVED" : "REQUEST_CHANGES" });
}
