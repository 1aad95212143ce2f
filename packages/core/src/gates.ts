/** The light entry point: it runs on every push and every edit, so it loads no review code. */

export type GateResult = { ok: true; warnings: string[] } | { ok: false; reason: string };

/** Whether an agent may write these files. Relative paths start at `cwd`. */
export function guardEdit(_edit: { cwd: string; paths: string[]; slashCommand?: boolean }): GateResult {
  return { ok: true, warnings: [] };
}
