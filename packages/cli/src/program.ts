import { LAST_ROUND, MODES, prepareStore, projectRoot, ROLES, VERSION } from "@xp-gate/core";
import { Argument, Command, Option } from "commander";
import { FORMATS } from "./terminal/output.js";

/** The commands that need the store migrated and mended first. `review`, `waive` and `status` do that themselves. */
const READ_THE_STORE = ["report", "prune", "publish", "verify", "hook", "phase-transition", "init"];

const ROUNDS = Array.from({ length: LAST_ROUND }, (_, at) => String(at + 1));

const list = (value: string, earlier: string[] = []) => [
  ...earlier,
  ...value.split(/[,，]/).map((item) => item.trim()),
];

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

function format(choices: readonly string[] = FORMATS): Option {
  return new Option("--format <format>", "what to print").choices(choices).default("text");
}

function withConfig(command: Command): Command {
  return command
    .option("--config <file>", "the config (default: .delphi-config.json in the project, else the user's)")
    .option("--profile <name>", "a profile of the config");
}

function withPanel(command: Command): Command {
  return withConfig(command)
    .option("--base-url <url>", "one OpenAI-compatible endpoint for all seats, its key in DELPHI_API_KEY")
    .option("--models <a,b,c>", "the three models at --base-url", list)
    .option("--embedded", "three open-weight models on this machine, with no key")
    .option("--max-rounds <n>", `the last round, 1 to ${LAST_ROUND}`)
    .option("--fresh", "start over, without earlier answers or verdicts; over an open blocker it asks a person")
    .option("--dry-run", "show what would be sent, to whom, and the estimated cost");
}

/** The commands and their flags. Each command's code is loaded only when it runs, and gives `exit` its code. */
export function programOf(exit: (code: number) => void): Command {
  const program = new Command("xp-gate")
    .description("Three different models review a design, requirements or a push. Only their agreement opens the gate.")
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError() {} });
  // If this fails, the command itself says what is wrong with the store, and a gate stays shut.
  program.hook("preAction", async (_program, action) => {
    if (READ_THE_STORE.includes(action.name()))
      await prepareStore(projectRoot(action.opts().dir ?? process.cwd())).catch(() => {});
  });
  const command = (name: string, description: string) => program.command(name).description(description);

  withPanel(
    command("review", "review a design, requirements, the commits that a push would send, or whether it is built"),
  )
    .argument("[files...]", "the subject; - reads it from stdin")
    .option("--mode <mode>", `${MODES.join(", ")} (default: design)`)
    .option("--text <text>", "the subject as text")
    .option("--addressed <text>", "what was changed, or is said in reply, since the last verdict")
    .option("--level <level>", "how much the seats may look up: light, standard or complex")
    .option("--base <ref>", "where a walkthrough's range starts")
    .option("--staged", "walk through the range together with the staged work; it opens no gate")
    .option("--uncommitted", "the same with all uncommitted work, untracked files too")
    .option("--head <ref>", "walk through another branch, without checking it out")
    .option("--pr <number>", "walk through a pull or merge request, with its description, replies and waivers")
    .option("--expect-head <commit>", "with --pr: fail unless the request is at this commit")
    .option("--context <file>", "background for the seats; may be repeated", repeated)
    .option("--findings <file>", "a linter's output, for the seats to check; may be repeated", repeated)
    .option("--trial", "see a review work, with three small models on this machine; it opens no gate")
    .option("--budget <tokens>", "stop before the call that would pass this many tokens")
    .option("--fix", "have the next step tell an agent to fix upheld blockers in its own code, without asking")
    .option("--continue <id>", "the review whose ledger to carry on")
    .addOption(format())
    .action(async (files, flags) => exit(await (await import("./commands/review.js")).reviewCommand(files, flags)));

  command("waive", "accept the risk of a blocker, as a person at a terminal")
    .argument("<findings...>", "such as F3")
    .requiredOption("--reason <text>", "why the risk is acceptable")
    .option("--remember", "also add it to .delphi-decisions.yaml, for the team to commit")
    .option("--false-positive", "with --remember: the finding is mistaken, and no risk")
    .option("--review <id>", "the review that has the findings (default: the newest)")
    .action(async (ids, flags) => exit(await (await import("./commands/waive.js")).waiveCommand(ids, flags)));

  command("status", "show each gate, the open blockers and the next command; it calls no model")
    .option("--json", "the same as --format json")
    .addOption(format(["text", "json"]))
    .action(async (flags) => exit(await (await import("./commands/status.js")).statusCommand(flags)));

  command("report", "list past reviews and what they cost, or print one")
    .argument("[id]")
    .option("--since <date>", "list only those begun since a date (UTC), or within an age such as 7d")
    .option("--html <file>", "write the review as one self-contained page")
    .addOption(format())
    .action(async (id, flags) => exit(await (await import("./commands/report.js")).reportCommand(id, flags)));

  command("prune", "remove the seats' old stored turns; verdicts and unfinished reviews are kept")
    .option("--older-than <days>", "the age from which a turn goes", "30")
    .option("--dry-run", "say what would be freed, and remove nothing")
    .addOption(format(["text", "json"]))
    .action(async (flags) => exit(await (await import("./commands/prune.js")).pruneCommand(flags)));

  command("publish", "put a review on its pull request, on GitHub, GitLab, Gitea or Forgejo")
    .argument("[id]", "the review (default: the newest walkthrough of the request's commit)")
    .option("--pr <n>", "the request's number (default: the CI job's, else that of the reviewed commit)")
    .option("--repo <url>", "the repository (default: the CI job's, else a remote)")
    .option("--dry-run", "print what would be posted")
    .addOption(format(["text", "json", "markdown"]))
    .action(async (id, flags) => exit(await (await import("./commands/publish.js")).publishCommand(id, flags)));

  // A well-formed gate has already been answered by bin.ts. These two give its help and its usage errors.
  const gate = async (...words: string[]) => exit((await (await import("./commands/gate.js")).runGate(words)) ?? 2);
  command("verify", "check a gate: exit 0 when it holds, and 1 when it does not")
    .addArgument(new Argument("<gate>").choices(["push", "build", "requirements", "acceptance", "consensus"]))
    .addOption(format(["text", "json"]))
    .action((name, flags) => gate("verify", name, "--format", flags.format));
  command("hook", "what git and the hosts run before a push or an edit")
    .addArgument(new Argument("<name>").choices(["pre-push", "pre-tool-use"]))
    .argument("[remote]")
    .argument("[url]")
    .action((name, ...rest) => gate("hook", name, ...(name === "pre-push" ? rest.slice(0, 2).filter(Boolean) : [])));

  command("phase-transition", "record a sprint's phase, if its gates hold")
    .argument("<phase>", "1 to 6, or PREP, DESIGN, BUILD, VERIFY, SHIP, CLOSE")
    .argument("<status>", "in_progress, completed or skipped")
    .option("--dir <folder>", "the project")
    .option("--outputs <json>", "what the phase produced")
    .action(async (phase, status, flags) =>
      exit(await (await import("./commands/phase-transition.js")).phaseTransitionCommand(phase, status, flags)),
    );

  command("init", "set up the hosts, a panel and, in a project, the push hook")
    .option("--global", "for this user, in every project")
    .option("--host <name>", "opencode, dsh, qoder, workbuddy, claude-code or codex (default: those installed)", list)
    .option("--panel", "with --global: change the panel, or one seat")
    .option("--yes", "ask nothing, and take the proposed panel")
    .action(async (flags) => exit(await (await import("./commands/init.js")).initCommand(flags)));

  command("uninstall", "take out what init put in")
    .option("--global", "for this user")
    .action(async (flags) => exit(await (await import("./commands/uninstall.js")).uninstallCommand(flags)));

  withConfig(command("doctor", "check the config, the keys, the seats, the hosts and the hook")).action(async (flags) =>
    exit(await (await import("./commands/doctor.js")).doctorCommand(flags)),
  );

  withPanel(command("calibrate", "measure the panel on cases with planted defects"))
    .option("--cases <names>", "only these cases", list)
    .option("--compare-lookups", "review the lookup cases with and without look-ups, to show what they gain")
    .option("--yes", "ask nothing")
    .addOption(format(["text", "json"]))
    .action(async (flags) => exit(await (await import("./commands/calibrate.js")).calibrateCommand(flags)));

  withConfig(command("expert", "ask one seat alone and print its record; never evidence"))
    .addOption(new Option("--expert <role>").choices(ROLES).makeOptionMandatory())
    .option("--input <text>", "the subject as text")
    .option("--input-file <file>", "the subject as a file")
    .addOption(new Option("--round <n>").choices(ROUNDS).default("1"))
    .addOption(new Option("--mode <mode>").choices(MODES))
    .action(async (flags) => exit(await (await import("./commands/expert.js")).expertCommand(flags)));

  command("mcp", "serve the delphi-review tool to a host, on stdin and stdout").action(async () =>
    exit(await (await import("./commands/mcp.js")).mcpCommand()),
  );
  return program;
}
