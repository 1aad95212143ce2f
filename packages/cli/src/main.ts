import { blockedResult, DelphiError, errnoOf, exitCodeOf, type Mode, NoPanelError, plainLine } from "@xp-gate/core";
import { CommanderError } from "commander";
import { programOf } from "./program.js";
import { FORMATS, printResult } from "./terminal/output.js";

/** Read from the raw arguments, because an error must come in the right format even when they do not parse. */
function flagIn(args: string[], flag: string): string | undefined {
  const words = args.flatMap((arg) => (arg.startsWith(`${flag}=`) ? [flag, arg.slice(flag.length + 1)] : arg));
  return words.includes(flag) ? words[words.lastIndexOf(flag) + 1] : undefined;
}

function usageError(error: CommanderError, [command]: string[]): DelphiError {
  const cause = error.message.replace(/^error: (.)/, (_, first) => first.toUpperCase()).replace(/\.?\n/, ". ");
  const help = error.code === "commander.unknownCommand" || command?.startsWith("-") ? "" : `${command} `;
  return new DelphiError("DelphiUsageError", `${cause.replace(/(?<![.)])$/, ".")} See \`xp-gate ${help}--help\`.`);
}

function fail(thrown: unknown, args: string[]): number {
  const error = thrown instanceof CommanderError ? usageError(thrown, args) : thrown;
  const result = blockedResult(error, flagIn(args, "--mode") as Mode);
  const format =
    FORMATS.find((known) => known === flagIn(args, "--format")) ??
    (args[0] === "status" && args.includes("--json") ? "json" : "text");
  if (format !== "text") printResult(result, format);
  else {
    // Agents and hooks look for a review's marker on stdout, whatever became of it.
    if (args[0] === "review") console.log("[DelphiReview:BLOCKED]");
    const { code, message } = result.error ?? { code: "", message: "" };
    for (const line of `${code}: ${message}`.split("\n")) console.error(plainLine(line));
  }
  return exitCodeOf(result);
}

export async function main(args: string[]): Promise<void> {
  // A reader that has seen enough, such as `head`, must not end a review that is being paid for.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (errnoOf(error) !== "EPIPE") process.exitCode ||= 3;
    });
  }
  const exit = (code: number) => {
    process.exitCode = code;
  };
  try {
    await programOf(exit).parseAsync(args, { from: "user" });
  } catch (error) {
    const isHelp = error instanceof CommanderError && /^commander\.(help|version)/.test(error.code);
    if (error instanceof NoPanelError) await (await import("@xp-gate/host/proposal")).withFoundPanel(error);
    exit(isHelp ? error.exitCode && 2 : fail(error, args));
  }
}
