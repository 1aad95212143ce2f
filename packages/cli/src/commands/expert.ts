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
  const subject = { text: input, files: inputFile ? [inputFile] : [] };
  const asked = askOneSeat({ ...flags, ...subject, role: expert, round: Number(round) }, frontEnd);
  const record = await asked.finally(frontEnd.finish);
  printJson(record);
  return exitCodeOf({ verdict: record.verdict === "APPROVED" ? "APPROVED" : "REQUEST_CHANGES" });
}
