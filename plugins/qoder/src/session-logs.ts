import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parsed } from "@xp-gate/core";
import type { Check } from "@xp-gate/host";

/** Logs are never pruned, so only this many of the newest are read. */
const NEWEST = 20;
/** Qoder cuts a longer folder name here, and adds a hash. */
const LONGEST_NAME = 200;

/** The types of the events that are read: a turn's start tells a subagent, and an answer names its model. */
export const EVENT_TYPES = { turn: "turn.started", answer: "model.response.completed" };

interface LogEvent {
  type?: unknown;
  ids?: { turn_id?: unknown };
  data?: { model?: unknown; is_subagent?: unknown };
}

function pathsIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** This project's newest logs, or those of all projects if it has none. */
function newestLogs(sessions: string, root: string): { logs: string[]; own: boolean } {
  const logsOf = (projects: string[]) =>
    projects
      .flatMap(pathsIn)
      .flatMap((session) => pathsIn(join(session, "segments")))
      .filter((path) => path.endsWith(".jsonl"))
      .map((path) => ({ path, time: statSync(path).mtimeMs }))
      .sort((a, b) => b.time - a.time)
      .slice(0, NEWEST)
      .map(({ path }) => path);
  const name = root.replace(/[^a-zA-Z0-9]/g, "-");
  const start = join(sessions, name.slice(0, LONGEST_NAME));
  const projects = pathsIn(sessions);
  const own = logsOf(projects.filter((path) => (name.length > LONGEST_NAME ? path.startsWith(start) : path === start)));
  return own.length > 0 ? { logs: own, own: true } : { logs: logsOf(projects), own: false };
}

/** A log that Qoder is still writing ends in half a line. */
function eventsIn(path: string): LogEvent[] {
  const lines = readFileSync(path, "utf8").split("\n");
  const isWanted = (line: string) => Object.values(EVENT_TYPES).some((type) => line.includes(`"${type}"`));
  return lines.filter(isWanted).flatMap((line) => (parsed(line.trim()) as LogEvent | undefined) ?? []);
}

function tally(answers: LogEvent[]): string {
  const counts = new Map<unknown, number>();
  for (const { data } of answers) counts.set(data?.model, (counts.get(data?.model) ?? 0) + 1);
  return [...counts].map(([model, count]) => `${model} (${count})`).join(", ");
}

/** Which models Qoder really called, whatever its agent files ask for. */
export function checkSessionLogs(home: string, root: string): Check[] {
  const { logs, own } = newestLogs(join(home, "logs", "sessions"), root);
  const events = logs.flatMap(eventsIn);
  const answers = events.filter(({ type, data }) => type === EVENT_TYPES.answer && typeof data?.model === "string");
  if (answers.length === 0) return [{ status: "ok", text: "Qoder's session logs show no model call yet." }];

  const turns = new Set<unknown>(events.flatMap(({ ids, data }) => (data?.is_subagent && ids?.turn_id) || []));
  const bySubagents = answers.filter(({ ids }) => turns.has(ids?.turn_id));
  const text = [
    `Models that Qoder called in its newest sessions${own ? " here" : ", in other projects"}: ${tally(answers)}.`,
    ...(bySubagents.length > 0 ? [`By subagents: ${tally(bySubagents)}.`] : []),
    "Its subagents are never the panel.",
  ];
  return [{ status: "ok", text: text.join(" ") }];
}
