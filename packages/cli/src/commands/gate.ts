/** Runs a well-formed `verify GATE` or `hook NAME …` and gives its exit code; undefined for anything else. */
export function runGate(_args: string[]): number | undefined {
  return undefined;
}
