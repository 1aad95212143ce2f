import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shippedPath } from "@xp-gate/core";
import { stringify } from "yaml";
import type { Deployment } from "./host.js";

const SKILL = "delphi-review";

/** A checkout on Windows may have CRLF, and what is deployed must not depend on that. */
function shipped(...segments: string[]): string {
  return readFileSync(shippedPath("skills", ...segments), "utf8").replaceAll("\r\n", "\n");
}

/**
 * The skill and its references, under `<skillsFolder>/delphi-review/`. `allowedTools` is the whole list, in the
 * host's own names. `appendix` is Markdown that only this host needs.
 */
export function skillFiles(skillsFolder: string, allowedTools?: string[], appendix?: string): Deployment[] {
  let skill = shipped(SKILL, "SKILL.md");
  if (allowedTools) skill = skill.replace(/^allowed-tools:.*$/m, () => `allowed-tools: ${allowedTools.join(" ")}`);
  if (appendix) skill += `\n${appendix}`;
  const references = readdirSync(shippedPath("skills", SKILL, "references")).sort();
  return [
    { kind: "file", path: join(skillsFolder, SKILL, "SKILL.md"), content: skill },
    ...references.map((name) => ({
      kind: "file" as const,
      path: join(skillsFolder, SKILL, "references", name),
      content: shipped(SKILL, "references", name),
    })),
  ];
}

/** The slash commands. A host that lists the skill as `/delphi-review` names only the other one. */
export function commandFiles(commandsFolder: string, names = [SKILL, "requirements-review"]): Deployment[] {
  return names.map((name) => ({
    kind: "file",
    path: join(commandsFolder, `${name}.md`),
    content: shipped("commands", `${name}.md`),
  }));
}

/** A slash command for a host that has no command files, but lists each skill as one. */
export function commandAsSkill(skillsFolder: string, name: string): Deployment {
  const content = shipped("commands", `${name}.md`)
    .replace("---\n", `---\nname: ${name}\ndisable-model-invocation: true\n`)
    .replace("$ARGUMENTS", `(It is the rest of the user's message, after /${name}.)`);
  return { kind: "file", path: join(skillsFolder, name, "SKILL.md"), content };
}

export function agentFile(
  agentsFolder: string,
  fields: { name: string; [field: string]: unknown },
  body: string,
): Deployment {
  const content = `---\n${stringify(fields, { lineWidth: 0, aliasDuplicateObjects: false })}---\n\n${body.trim()}\n`;
  return { kind: "file", path: join(agentsFolder, `${fields.name}.md`), content };
}

export function jsonFile(path: string, value: unknown): Deployment {
  return { kind: "file", path, content: `${JSON.stringify(value, null, 2)}\n` };
}
