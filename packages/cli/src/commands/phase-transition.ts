export async function phaseTransitionCommand(
  _phase: string,
  _status: string,
  _flags: { dir?: string; outputs?: string },
): Promise<number> {
  throw new Error("not built");
}
