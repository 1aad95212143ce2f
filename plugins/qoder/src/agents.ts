import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeText, personaOf, ROLES, type Role } from "@xp-gate/core";
import { agentFile, type Check, type Deployment } from "@xp-gate/host";
import { parseDocument } from "yaml";

const MODELS = {
  architecture: { display: "Qwen3.8-Flash", id: "qfmodel" },
  technical: { display: "GLM-5.3-Flash", id: "gfmodel" },
  feasibility: { display: "DeepSeek-Flash", id: "dfmodel" },
};

const agentName = (role: Role) => `delphi-${role}`;
const modelField = (role: Role) => `[${MODELS[role].display}](${MODELS[role].id})`;

export function agentFiles(folder: string): Promise<Deployment[]> {
  return Promise.all(
    ROLES.map(async (role) => {
      const { description, body } = await personaOf(role);
      const fields = { name: agentName(role), description, model: modelField(role), tools: "Read, Grep, Glob" };
      return agentFile(folder, fields, body);
    }),
  );
}

/** The one line is parsed alone, so that a fault elsewhere in the front matter is not blamed on it. */
function modelFault(text: string, role: Role): string | undefined {
  const matter = /^\s*---[ \t]*\n([\s\S]*?)^---/m.exec(text)?.[1] ?? "";
  const line = /^["']?model["']?[ \t]*:.*(?:\n[ \t]+\S.*)*/m.exec(matter)?.[0];
  if (!line) return "has no model field";
  const document = parseDocument(line, { logLevel: "silent" });
  const value = document.errors.length === 0 && document.get("model");
  const id = typeof value === "string" && /^\[[^\]]+\]\(([^()\s]+)\)$/.exec(value.trim())?.[1];
  if (!id) return `has a malformed model field (${line.slice(0, 80)})`;
  return id === MODELS[role].id ? undefined : `has an outdated model field (the id ${id.slice(0, 40)})`;
}

/** Qoder takes any text as an agent's model, and says nothing. */
export function checkModelFields(folder: string): Check[] {
  return ROLES.flatMap((role) => {
    const path = join(folder, `${agentName(role)}.md`);
    const fault = existsSync(path) && statSync(path).isFile() && modelFault(decodeText(readFileSync(path)) ?? "", role);
    return fault ? { status: "warn", text: `${path} ${fault}.`, fix: `Write model: "${modelField(role)}"` } : [];
  });
}
