import {
  type GateResult,
  projectRoot,
  verifyAcceptance,
  verifyBuild,
  verifyConsensus,
  verifyPush,
  verifyRequirements,
} from "@xp-gate/core/gates";
import { prePush, preToolUse } from "./gate-hooks.js";

const GATES = new Map<string, (root: string) => GateResult>([
  ["push", verifyPush],
  ["build", verifyBuild],
  ["requirements", verifyRequirements],
  ["acceptance", verifyAcceptance],
  ["consensus", verifyConsensus],
]);

function textOf(gate: string, result: GateResult): string {
  if (!result.ok) return `The ${gate} gate is closed. ${result.reason}`;
  return [`The ${gate} gate is open.`, ...result.warnings.map((warning) => `Warning: ${warning}`)].join("\n");
}

function verify(args: string[]): number | undefined {
  const words = args.flatMap((arg) =>
    arg.startsWith("--format=") ? ["--format", arg.slice("--format=".length)] : arg,
  );
  const flag = words.indexOf("--format");
  const format = flag < 0 ? "text" : words.splice(flag, 2)[1];
  const [gate = "", ...extra] = words;
  const check = GATES.get(gate);
  if (!check || extra.length > 0 || (format !== "text" && format !== "json")) return undefined;
  const result = check(projectRoot(process.cwd()));
  const json = () => JSON.stringify({ schema_version: 1, gate, warnings: [], ...result });
  console.log(format === "json" ? json() : textOf(gate, result));
  return result.ok ? 0 : 1;
}

/** Runs a well-formed `verify GATE` or `hook NAME …` and gives its exit code; undefined for anything else. */
export function runGate([command, ...args]: string[]): number | Promise<number> | undefined {
  if (command === "verify") return verify(args);
  if (command !== "hook" || args.some((arg) => arg.startsWith("-"))) return undefined;
  const [name, ...rest] = args;
  if (name === "pre-push" && rest.length <= 2) return prePush(rest[0], rest[1]);
  return name === "pre-tool-use" && rest.length === 0 ? preToolUse() : undefined;
}
